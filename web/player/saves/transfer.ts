import { fromBase64 } from "../core.ts";
import { host } from "../host.ts";

const TICKS_PER_SECOND = 10;
const UNTOUCHED_SECONDS = 10;

/** About as much as a browser stores for one site. */
export const LARGEST_SAVE = 5_000_000;

/** In base 64, since chats and editors curl the quotes of JSON and break its lines. */
export function toText(save: string): string {
  return btoa(Array.from(new TextEncoder().encode(save), (b) => String.fromCharCode(b)).join(""));
}

/** The save in an exported text or file. What is not base 64 is left for the core to judge. */
export function fromText(text: string): string {
  try {
    return new TextDecoder().decode(fromBase64(text));
  } catch {
    return text;
  }
}

/** The game time in a good save. */
export function secondsIn(save: string): number {
  return JSON.parse(save).ticks / TICKS_PER_SECOND;
}

/** Of two good saves. Time alone is no measure, as a game that is left open gains it too. */
export function isAsFar(save: string, other: string): boolean {
  const [own, theirs] = [save, other].map((text) => JSON.parse(text));
  const isUntouched =
    theirs.clicks === 0 && theirs.purchases === 0 && secondsIn(other) < UNTOUCHED_SECONDS;
  return (
    isUntouched ||
    (own.ticks >= theirs.ticks && Number(own.purchases ?? 0) >= Number(theirs.purchases ?? 0))
  );
}

/** Unlike `Blob.text`, a FileReader follows a byte order mark, as in Notepad's UTF-16. */
export function readFile(file: File): Promise<string> {
  return new Promise((resolve, onerror) => {
    const reader = Object.assign(new FileReader(), { onerror });
    reader.onload = () => resolve(String(reader.result));
    reader.readAsText(file);
  });
}

export function download(name: string, text: string): void {
  (host().download ?? downloadHere)(name, text);
}

export function downloadHere(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers ask first, and read the address only afterwards.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
