import { addAnnouncer, fillIn, find, marked, read, setHook } from "./dom.ts";
import { shield } from "./presses.ts";
import { duration } from "./times.ts";

const BANNER_MS = 2_600;
/** A pack may draw thousands of times; this many cards are shown. */
const MOST_CARDS = 12;

/** What a drawn card turned out to be. */
export type Draw = "new" | "raised" | "spare";

export function bindDialogs(): void {
  for (const [dialog, name] of marked("dialog")) {
    addAnnouncer(dialog);
    dialog.addEventListener("close", () => shield());
    if (name.startsWith("ending-")) onOpen(name, () => copyFigures(dialog));
  }
}

/** The game's figures as they are at this moment. */
function copyFigures(ending: HTMLElement): void {
  const figures = find("figures")?.cloneNode(true);
  if (figures) ending.querySelector("dl")?.replaceChildren(...figures.childNodes);
}

/** Opens a dialog, if the page has one of this name. */
export function openDialog(name: string): void {
  const dialog = find("dialog", name);
  if (!(dialog instanceof HTMLDialogElement) || dialog.open) return;
  dialog.dispatchEvent(new Event("opening"));
  dialog.showModal();
  shield(dialog);
}

/** Opens one that comes amid play, with the focus on no button that a key meant for the game would press. */
function interrupt(name: string): void {
  const dialog = find("dialog", name);
  if (!dialog) return;
  // In a frame, a dialog would take the keyboard from someone who is typing beside the game.
  dialog.inert = top !== window && !document.hasFocus();
  dialog.tabIndex = -1;
  openDialog(name);
  dialog.focus();
  dialog.inert = false;
}

/** Calls `prepare` whenever a dialog is about to open. */
export function onOpen(name: string, prepare: () => void): void {
  find("dialog", name)?.addEventListener("opening", prepare);
}

export function closeDialogs(): void {
  for (const [dialog] of marked("dialog")) if (dialog instanceof HTMLDialogElement) dialog.close();
}

let bannerTimer = 0;

/** Sends a thing's banner across the game, in place of any that is up. */
export function showBanner(id: string): void {
  clearTimeout(bannerTimer);
  for (const [banner, own] of marked("banner")) banner.hidden = own !== id;
  const banner = find("banner", id);
  for (const animation of banner?.getAnimations({ subtree: true }) ?? []) animation.currentTime = 0;
  bannerTimer = setTimeout(() => banner?.toggleAttribute("hidden", true), BANNER_MS);
}

/** Shows the cards that a pack held, as copies of their faces in the collection. */
export function showCards(cards: { id: string; draw: Draw }[]): void {
  const list = find("drawn");
  const news = cards.length > MOST_CARDS ? cards.filter(({ draw }) => draw !== "spare") : [];
  const items = (news.length > 0 ? news : cards).slice(0, MOST_CARDS).flatMap(({ id, draw }) => {
    const item = find("face", id)?.parentElement?.cloneNode(true);
    if (!list || !(item instanceof HTMLElement)) return [];
    item.classList.add("is-had");
    item.classList.toggle("is-new", draw !== "spare");
    setHook(item, "note", read(list, draw));
    item.hidden = false;
    return [item];
  });
  if (items.length === 0) return;
  list?.replaceChildren(...items);
  interrupt("pack");
}

export function showEnding(id: string): void {
  interrupt(`ending-${id}`);
}

/** Shows how much of an absence has been played, until all of it has. */
export function showCatchingUp(progress: number, secondsLeft: number): void {
  const dialog = find("dialog", "catching-up");
  find("catching-up")?.setAttribute("value", String(progress));
  for (const [element] of marked("catching-up-left")) fillIn(element, duration(secondsLeft));
  if (!(dialog instanceof HTMLDialogElement)) return;
  if (progress === 1) dialog.close();
  else if (!dialog.open) interrupt("catching-up");
}
