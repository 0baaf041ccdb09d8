import { XzReadableStream } from "xz-decompress";
import { fromBase64 } from "../../player/core.ts";

declare global {
  interface Window {
    /** Each script of data puts it here, under its own name. */
    clickerData?: Record<string, unknown>;
  }
}

const UNREACHABLE = "A part of the editor did not load. Check the connection, and reload the page.";
let compiled: Promise<WebAssembly.Module> | undefined;

/** A page opened from disk may run a script, but may fetch nothing. */
export async function loadData<T>(name: string): Promise<T> {
  await new Promise((onload, fail) => {
    const onerror = (): void => fail(new Error(UNREACHABLE));
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src: `${name}.js?v=${BUILD}`, onload, onerror }));
  });
  return window.clickerData?.[name] as T;
}

/** Compiled once, for all the workers. */
export function engineModule(): Promise<WebAssembly.Module> {
  compiled ??= engineBytes().then(WebAssembly.compile, () => {
    compiled = undefined;
    throw new Error(UNREACHABLE);
  });
  return compiled;
}

/** Some hosts take no `.xz` file, and there too a script will do. */
async function engineBytes(): Promise<BufferSource> {
  if (location.protocol === "file:") return engineFromScript();
  return fetch(`engine.xz?v=${BUILD}`).then(decompress).catch(engineFromScript);
}

async function engineFromScript(): Promise<BufferSource> {
  return decompress(new Response(fromBase64(await loadData("engine.xz"))));
}

function decompress(response: Response): Promise<BufferSource> {
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  return new Response(new XzReadableStream(response.body)).arrayBuffer();
}
