import { fillIn, find, marked } from "./dom.ts";
import { duration } from "./times.ts";

const BANNER_MS = 2_600;
/** A pack may draw thousands of times; this many cards are shown. */
const MOST_CARDS = 12;

/** Opens a dialog, if the page has one of this name. */
export function openDialog(name: string): void {
  const dialog = find("dialog", name);
  if (!(dialog instanceof HTMLDialogElement) || dialog.open) return;
  dialog.dispatchEvent(new Event("opening"));
  dialog.showModal();
}

/** Calls `prepare` whenever a dialog is about to open. */
export function onOpen(name: string, prepare: () => void): void {
  find("dialog", name)?.addEventListener("opening", prepare);
}

export function closeDialogs(): void {
  for (const [dialog] of marked("dialog")) if (dialog instanceof HTMLDialogElement) dialog.close();
}

/** Sends a thing's banner across the game, in place of any that is up. */
export function showBanner(id: string): void {
  for (const [banner, own] of marked("banner")) {
    clearTimeout(Number(banner.dataset.timer));
    banner.hidden = own !== id;
    if (own !== id) continue;
    for (const animation of banner.getAnimations({ subtree: true })) animation.currentTime = 0;
    banner.dataset.timer = String(setTimeout(() => banner.toggleAttribute("hidden"), BANNER_MS));
  }
}

/** Shows the cards that a pack held, as copies of their faces in the collection. */
export function showCards(cards: { id: string; isNew: boolean }[]): void {
  const list = find("drawn", "");
  const items = cards.slice(0, MOST_CARDS).flatMap(({ id, isNew }) => {
    const item = find("face", id)?.parentElement?.cloneNode(true);
    if (!list || !(item instanceof HTMLElement)) return [];
    item.classList.add("is-had");
    item.classList.toggle("is-new", isNew);
    item.dataset.note = list.dataset[isNew ? "new" : "spare"];
    item.hidden = false;
    return [item];
  });
  if (items.length === 0) return;
  list?.replaceChildren(...items);
  openDialog("pack");
}

/** Shows an ending, with the game's figures as they are at this moment. Says whether `id` is one. */
export function showEnding(id: string): boolean {
  const ending = find("dialog", `ending-${id}`);
  const figures = find("figures", "")?.cloneNode(true);
  if (!ending) return false;
  if (figures) ending.querySelector("dl")?.replaceChildren(...figures.childNodes);
  openDialog(`ending-${id}`);
  return true;
}

/** Shows how much of an absence has been played, until all of it has. */
export function showCatchingUp(progress: number, secondsLeft: number): void {
  const dialog = find("dialog", "catching-up");
  find("catching-up", "")?.setAttribute("value", String(progress));
  for (const [element] of marked("catching-up-left")) fillIn(element, duration(secondsLeft));
  if (!(dialog instanceof HTMLDialogElement)) return;
  if (progress === 1) dialog.close();
  else if (!dialog.open) {
    openDialog("catching-up");
    // Not its button, which a key meant for the game would press.
    dialog.focus();
  }
}
