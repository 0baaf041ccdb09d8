/** Runs in the sandboxed frame: waits for a game, lends it storage, and becomes its page. */

import { make, memory } from "../../preview/dom.ts";
import type { Host } from "../../preview/drawer.ts";
import toolsStyle from "../../preview/preview.css";
import { Tools } from "../../preview/tools.ts";
import { randomName } from "../project/project.ts";
import { type Entries, type FromFrame, MOST_KEYS, type Start, type ToFrame } from "./messages.ts";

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
    const hasRoom = fits(size) && (entries.has(key) || entries.size < MOST_KEYS);
    if (value !== null && !hasRoom) throw new DOMException("full", "QuotaExceededError");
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

const ask: Host["ask"] = (tool, question) => {
  send({ ask: ++asked, tool, question });
  return new Promise((resolve, reject) => awaited.set(asked, { resolve, reject }));
};

function start(game: Start): void {
  const { stored: entries, remembered, hasTools } = game;
  room = game.room;
  window.clickerHost = { ...game.host, download: (name, text) => send({ download: [name, text] }) };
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
  const page = pageOf(game);
  document.open();
  addEventListener("load", () => settle(hasTools));
  addEventListener("click", followLink);
  document.write(page);
  document.close();
}

function pageOf({ files, allowsScripts }: Start): string {
  const bytes = new Map(files);
  const address = (name: string): string => {
    const type = name.endsWith(".js") ? "text/javascript" : "text/css";
    return URL.createObjectURL(
      new Blob([bytes.get(name) ?? ""], { type: `${type}; charset=utf-8` }),
    );
  };
  let page = new TextDecoder().decode(bytes.get("index.html"));
  if (!allowsScripts) {
    // Before any of the author's markup, which so can neither lift the policy nor borrow the nonce.
    const nonce = randomName() + randomName();
    const policy = `script-src 'nonce-${nonce}' 'wasm-unsafe-eval'`;
    page = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}">
      <script nonce="${nonce}" src="${address("main.js")}"></script>
      ${page.replace(/<script[^<>]*main\.js\?v=[^<>]*><\/script>/, "")}`;
  }
  return page.replace(/(?:\.\/)?(main\.js|style\.css)\?v=\w+/g, (_, name) => address(name));
}

/** The frame may go nowhere, and would show an error in place of the game. */
function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
  const address = link?.getAttribute("href");
  if (event.defaultPrevented || typeof address !== "string" || address.startsWith("javascript:"))
    return;
  event.preventDefault();
  if (address.startsWith("#")) document.getElementById(address.slice(1))?.scrollIntoView();
  else send({ open: address });
}

/** The id of the thing under a press, or nothing for the main button. */
function tellPressed({ target }: MouseEvent): void {
  const hooks = ["buy", "use", "node", "shown", "currency", "click"];
  const element =
    target instanceof Element
      ? target.closest<HTMLElement>(hooks.map((hook) => `[data-${hook}]`).join())
      : null;
  const id = hooks.map((hook) => element?.dataset[hook]).find((id) => id !== undefined);
  if (id !== undefined) send({ pressed: id });
}

async function settle(hasTools: boolean): Promise<void> {
  const player = await window.Clicker?.player;
  if (hasTools) tools = new Tools(make("style", {}, toolsStyle));
  if (player) tools?.join(player, { ask }).catch(() => {});
  // Only now, since the tools press the tab that was open.
  for (const type of ["click", "keydown"]) {
    addEventListener(type, () => send({ is: "played" }), { capture: true });
  }
  if (hasTools) addEventListener("click", tellPressed, { capture: true });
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
