/** Runs in the sandboxed frame: waits for a game, lends it storage, and becomes its page. */

import { make, memory } from "../../preview/dom.ts";
import toolsStyle from "../../preview/preview.css";
import { Tools } from "../../preview/tools.ts";
import type { Entries, FromFrame, Start, ToFrame } from "./messages.ts";

const { port1: port, port2: editorsPort } = new MessageChannel();
const awaited = new Map<number, { resolve(answer: never): void; reject(why: Error): void }>();
const stored = new Map<string, string>();
let asked = 0;
let room = 0;
let tools: Tools | undefined;

function send(message: FromFrame): void {
  port.postMessage(message);
}

function put(entries: Map<string, string>, key: string, value: string | null): void {
  if (value === null) entries.delete(key);
  else entries.set(key, value);
}

/** A sandboxed page has no storage of its own. */
function lend(
  name: string,
  [entries, first]: [Map<string, string>, Entries],
  fits: (size: number) => boolean,
  tell: (change: [string, string | null]) => void,
): void {
  for (const [key, value] of first) entries.set(key, value);
  const change = (key: string, value: string | null): void => {
    let size = value === null ? 0 : key.length + value.length;
    for (const [other, text] of entries) if (other !== key) size += other.length + text.length;
    if (value !== null && !fits(size)) throw new DOMException("full", "QuotaExceededError");
    put(entries, key, value);
    tell([key, value]);
  };
  const value = {
    getItem: (key: string) => entries.get(key) ?? null,
    setItem: (key: string, text: string) => change(String(key), String(text)),
    removeItem: (key: string) => change(String(key), null),
  };
  Object.defineProperty(window, name, { value });
}

function ask<T>(tool: string, question: unknown = null): Promise<T> {
  send({ ask: ++asked, tool, question });
  return new Promise<T>((resolve, reject) => awaited.set(asked, { resolve, reject }));
}

function start({ files, stored: entries, room: first, remembered, hasTools }: Start): void {
  room = first;
  lend(
    "localStorage",
    [stored, entries],
    (size) => size <= room,
    (store) => send({ store }),
  );
  lend(
    "sessionStorage",
    [new Map(), remembered],
    () => true,
    (remember) => send({ remember }),
  );
  const bytes = new Map(files);
  const address = (name: string): string => {
    const type = name.endsWith(".js") ? "text/javascript" : "text/css";
    return URL.createObjectURL(
      new Blob([bytes.get(name) ?? ""], { type: `${type}; charset=utf-8` }),
    );
  };
  const page = new TextDecoder().decode(bytes.get("index.html"));
  document.open();
  addEventListener("load", () => settle(hasTools));
  addEventListener("click", ({ isTrusted }) => isTrusted && send({ is: "played" }), {
    capture: true,
  });
  document.write(
    page.replace(/(?:\.\/)?(main\.js|style\.css)\?v=\w+/g, (_, name) => address(name)),
  );
  document.close();
}

async function settle(hasTools: boolean): Promise<void> {
  const player = await window.Clicker?.player;
  if (hasTools) tools = new Tools(make("style", {}, toolsStyle));
  if (player) tools?.join(player, { ask }).catch(() => {});
  scrollTo(0, Number(memory.get("scroll")));
  send({ is: "ready" });
}

/** The game saves, as it does when its page closes. */
function stop(): void {
  tools?.leave();
  memory.set("scroll", String(scrollY));
  dispatchEvent(new Event("pagehide"));
  send({ is: "stopped" });
}

port.onmessage = ({ data }: MessageEvent<ToFrame>) => {
  if ("start" in data) start(data.start);
  else if ("stop" in data) stop();
  else if ("room" in data) room = data.room;
  else if ("storedElsewhere" in data) {
    put(stored, ...data.storedElsewhere);
    dispatchEvent(new Event("storage"));
  } else {
    const waiting = awaited.get(data.asked);
    awaited.delete(data.asked);
    if (data.refusal === undefined) waiting?.resolve(data.answer as never);
    else waiting?.reject(new Error(data.refusal));
  }
};
parent.postMessage("waiting", "*", [editorsPort]);
