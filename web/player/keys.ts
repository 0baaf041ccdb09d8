import type { Hook } from "../generated/hooks.ts";
import { find, isShowing, marked, say } from "./dom.ts";
import type { Player } from "./player.ts";

/** Makes a held key count once, and connects the shortcuts. */
export function bindKeys(player: Player): void {
  addEventListener("keydown", (event) => {
    const { key, code, repeat, target } = event;
    if (!(target instanceof Element)) return;
    if (repeat && key === "Enter" && target.closest("button")) event.preventDefault();
    if (repeat || event.ctrlKey || event.altKey || event.metaKey) return;
    const isBusy = target.closest("input, textarea, select, #clicker-preview");
    if (isBusy || !document.querySelector("html.has-shortcuts:not(.is-paused)")) return;
    if (document.querySelector("dialog[open]")) return;
    // Where a layout has no Latin letters or plain digits, the key's place stands in.
    const byPlace = /^\P{ASCII}$/u.test(key) || (code.startsWith("Digit") && key !== "?");
    const name = byPlace ? code.replace(/^(Key|Digit)/, "") : key;
    if (name.toLowerCase() === "a") say(player.amount());
    else buttonFor(name.toLowerCase())?.click();
  });
}

function buttonFor(key: string): HTMLElement | undefined {
  const showing = (name: Hook): HTMLElement[] =>
    marked(name)
      .map(([button]) => button)
      .filter(isShowing);
  const next = (buttons: HTMLElement[], state: string): HTMLElement | undefined =>
    buttons[buttons.findIndex((button) => button.getAttribute(state) === "true") + 1] ?? buttons[0];
  if (/^[1-9]$/.test(key)) return showing("offer")[Number(key) - 1];
  switch (key) {
    case "c":
      return find("click");
    case "e":
      return marked("event").find(([button]) => button.ariaDisabled === "false")?.[0];
    case "t":
      return next(showing("tab"), "aria-selected");
    case "q":
      return next(showing("quantity"), "aria-pressed");
    case "n":
      return find("notation");
    case "m":
      return find("mute");
    case "s":
      return find("open", "statistics");
    case "o":
    case "?":
      return find("open", "settings");
  }
}
