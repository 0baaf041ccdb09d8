import type { Config } from "../generated/config.ts";
import init, { Core } from "../prebuilt/core.js";

/** Set by `cargo xtask prebuilt`. */
declare const CORE_HASH: string;

/** Loads the wasm core, and starts a new game in it. */
export async function startCore(config: Config): Promise<Core> {
  await init({ module_or_path: await coreModule(config) });
  const core = Core.start(fromBase64(config.rules), newSeed());
  if (!core) throw new Error("core.wasm and main.js come from different builds");
  return core;
}

export function newSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

/** A page opened from disk may fetch nothing, and some hosts take no wasm. Both run a script. */
async function coreModule(config: Config): Promise<BufferSource | WebAssembly.Module> {
  if (config.core) return fromBase64(config.core);
  if (location.protocol === "file:") return coreFromScript();
  return fetchCore().then(WebAssembly.compile).catch(coreFromScript);
}

async function coreFromScript(): Promise<BufferSource> {
  await new Promise((onload, onerror) => {
    const script = document.createElement("script");
    const src = `core.wasm.js?v=${CORE_HASH}`;
    document.head.append(Object.assign(script, { src, onload, onerror }));
  });
  return fromBase64(window.clickerCore ?? "");
}

async function fetchCore(): Promise<BufferSource> {
  // As bytes, since streaming would need the host to know wasm's media type.
  const response = await fetch(`core.wasm?v=${CORE_HASH}`);
  if (!response.ok) throw new Error(`core.wasm: HTTP ${response.status}`);
  return response.arrayBuffer();
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
