import { make } from "../preview/dom.ts";
import { type Chosen, droppedFiles } from "./dropped.ts";

export { make };

const NOTICE_MS = 8_000;
let noticeTimer = 0;

/** An element of index.html. */
export function part<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function button(label: string, onclick: () => unknown, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick: orTell(onclick) }, label);
}

export function onPress(id: string, act: () => unknown): void {
  part(id).onclick = orTell(act);
}

/** One of the engine's sentences, in which backticks mark code. */
export function prose(text: string): (Node | string)[] {
  return text.split("`").map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a line at the bottom for a while. */
export function tell(text: string, ...actions: HTMLElement[]): void {
  const notice = part("notice");
  const clear = (): void => notice.replaceChildren();
  const close = Object.assign(button("×", clear, "plain"), { ariaLabel: "Close" });
  // Before the action, which may have something of its own to say.
  for (const action of actions) action.addEventListener("click", clear, { capture: true });
  notice.replaceChildren(make("p", {}, ...prose(text)), ...actions, close);
  // A dialog covers all that is outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(clear, NOTICE_MS * (1 + actions.length));
}

/** `act`, but with the reason shown if it fails. */
export function orTell(act: () => unknown): () => Promise<void> {
  return async () => {
    try {
      await act();
    } catch (error) {
      tell(reason(error));
    }
  };
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(
    new Blob([bytes], { type: name.endsWith(".html") ? "text/html" : "application/zip" }),
  );
  make("a", { href, download: name }).click();
  // Some browsers ask first, and read the address only afterwards.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `take` with the files that are chosen in an input. */
export function onChoose(id: string, take: (files: File[]) => unknown): void {
  const input = part<HTMLInputElement>(id);
  input.onchange = orTell(() => {
    const files = [...(input.files ?? [])];
    input.value = "";
    return files.length > 0 && take(files);
  });
}

/** Keeps the browser from leaving the page for a file that is dropped on it. */
export function onDrop(take: (files: Promise<Chosen[]>, event: DragEvent) => unknown): void {
  const hasFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  document.ondragover = (event) => (hasFiles(event) ? event.preventDefault() : undefined);
  document.ondrop = (event) => {
    const { dataTransfer } = event;
    if (!dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    orTell(() => take(droppedFiles(dataTransfer), event))();
  };
}

export function showView(id: string): void {
  for (const view of document.querySelectorAll<HTMLElement>(".view")) view.hidden = view.id !== id;
}

/** "840 bytes", "12 kB" or "1.4 MB". */
export function fileSize(bytes: number): string {
  if (bytes < 1_000) return `${bytes} bytes`;
  return bytes < 1e6 ? `${Math.round(bytes / 1_000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function moment(time: number): string {
  return new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "medium" });
}
