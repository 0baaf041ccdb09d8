import { find, inside } from "../player/dom.ts";
import type { Player } from "../player/player.ts";
import { linesOf } from "../player/toasts.ts";
import { afterDrawing } from "./watch.ts";

/** The one toast that shows them all. */
const TOAST = "+";
/** A boss, and what it dropped. */
const MOST_AT_ONCE = 3;

/** Shows a copy of each drop, since its numbers change with the next kill, cycle or click. */
export function bindDrops(player: Player): void {
  const toast = find("toast", TOAST);
  let copies: HTMLElement[] = [];
  const show = afterDrawing(() => {
    const [first, ...others] = copies.slice(-MOST_AT_ONCE);
    copies = [];
    if (!toast || !first) return;
    for (const other of others) inside(first, "lines")?.append(...linesOf(other).slice(1));
    if (linesOf(first).length < 2) return;
    toast.replaceChildren(...first.childNodes);
    player.toasts.addMessage(TOAST, false);
  });
  player.listeners.push((kind, id) => {
    const drop = find("drop", kind === "drew" ? id : `${id}.${kind}`);
    if (!drop) return;
    copies.push(drop.cloneNode(true) as HTMLElement);
    show();
  });
}
