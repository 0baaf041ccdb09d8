import type { Hook, Hooks } from "../generated/hooks.ts";
import { type Core, Tally } from "../prebuilt/core.js";
import { agree, around, fillIn, find, marked, onPress } from "./dom.ts";
import { shield } from "./presses.ts";
import { duration } from "./times.ts";

/** An absence that was paid to within this was paid in full. */
const ROUNDING_SECONDS = 2;
/** That a shorter absence paid nothing is no news. */
const LONG_SECONDS = 300;

export function showNotice(name: Hooks["notice"]): void {
  const notice = find("notice", name);
  if (!notice?.hidden) return;
  const isScrolled = scrollY > 0;
  notice.hidden = false;
  // It takes room of its own, so the page moves for it.
  if (isScrolled) notice.scrollIntoView({ block: "nearest" });
  if (find("ready")) shield();
}

export function hideNotice(name: Hooks["notice"]): void {
  find("notice", name)?.setAttribute("hidden", "");
}

/** Whether the welcome notice lists this among what an absence brought. */
export function isInWelcome(id: string): boolean {
  return find("notice", "welcome")?.hidden === false && find("gained", id)?.hidden === false;
}

export function bindNotices(): void {
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || document.querySelector("dialog[open]")) return;
    marked("dismiss")
      .find(([button]) => !button.closest("[hidden]"))?.[0]
      .click();
  });
  onPress("dismiss", (_, button, { detail }) => {
    if (detail > 0) shield();
    around(button, "notice")?.setAttribute("hidden", "");
    find("click")?.focus({ preventScroll: true });
  });
}

/** Says how much of an absence the player has given up. */
export function tellForgone(seconds: number): void {
  for (const [element] of marked("forgone")) fillIn(element, duration(seconds));
  showNotice("forgone");
}

/** Shows an element with a number in it, or hides it if there is none. */
function fill(element: HTMLElement, text = ""): void {
  element.hidden = !text;
  fillIn(element, text);
  agree(element, text);
}

/** Fills in the gains, the losses or both. Says whether there was any. */
function tellChanges(
  core: Core,
  hook: Hook,
  told: "gains" | "losses" | "both",
  tally = Tally.Held,
): boolean {
  const elements = marked(hook);
  for (const [element, id] of elements) {
    const change = core.changedAway(id, tally);
    const isLoss = change?.startsWith("-");
    if (!change || told === (isLoss ? "gains" : "losses")) fill(element);
    else if (isLoss) fill(element, change.replace("-", "−"));
    else fill(element, told === "both" ? `+${change}` : change);
  }
  return elements.some(([element]) => !element.hidden);
}

/** Says what the last absence did to the stores. */
export function welcomeBack(core: Core, awaySeconds: number, paidSeconds: number): void {
  const hasEarned = tellChanges(core, "away", "gains", Tally.Earned);
  const hasSpent = tellChanges(core, "spent", "gains", Tally.SpentByAutomation);
  const others = [
    tellChanges(core, "gained", "gains"),
    tellChanges(core, "lost", "losses"),
    tellChanges(core, "changed", "both"),
  ];
  const isNews = others.includes(true) || awaySeconds >= LONG_SECONDS;
  if (!hasEarned && !(isNews && find("unless-earned"))) return;
  for (const [element] of marked("if-spent")) element.hidden = !hasSpent;
  for (const [element] of marked("if-earned")) element.hidden = !hasEarned;
  for (const [element] of marked("unless-earned")) element.hidden = hasEarned;

  const away = duration(Math.round(awaySeconds));
  const paid = duration(Math.round(paidSeconds));
  const isPaidInFull = away === paid || Math.abs(awaySeconds - paidSeconds) < ROUNDING_SECONDS;
  for (const [element] of marked("away-time")) fill(element, away);
  for (const [element] of marked("away-paid")) fill(element, isPaidInFull ? undefined : paid);
  showNotice("welcome");
}
