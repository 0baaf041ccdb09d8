import type { Core } from "../prebuilt/core.js";
import { agree, fillIn, find, marked, onPress } from "./dom.ts";
import { shield } from "./presses.ts";
import { duration } from "./times.ts";

/** An absence that was paid to within this was paid in full. */
const ROUNDING_SECONDS = 2;

/** An author's page that is older than a notice shows `standIn`. */
export function showNotice(name: string, standIn = name): void {
  const notice = find("notice", name) ?? find("notice", standIn);
  if (!notice?.hidden) return;
  const isScrolled = scrollY > 0;
  notice.hidden = false;
  // It takes room of its own, so the page moves for it.
  if (isScrolled) notice.scrollIntoView({ block: "nearest" });
  if (document.documentElement.hasAttribute("data-ready")) shield();
}

export function hideNotice(name: string): void {
  find("notice", name)?.setAttribute("hidden", "");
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
    button.closest("[data-notice]")?.setAttribute("hidden", "");
    find("click", "")?.focus({ preventScroll: true });
  });
}

/** Says how much of an absence the player has given up. */
export function tellForgone(seconds: number): void {
  for (const [element] of marked("forgone")) fillIn(element, duration(seconds));
  showNotice("forgone");
}

/** Says what the last absence did to the stores, if it did anything. */
export function welcomeBack(core: Core, awaySeconds: number, paidSeconds: number): void {
  const lines = core.changedAway().split("\n");
  const changes = new Map(lines.map((line) => line.split("\t") as [string, string]));
  const fill = (element: HTMLElement, text?: string): boolean => {
    element.hidden = !text;
    fillIn(element, text ?? "");
    agree(element, text ?? "");
    return Boolean(text);
  };
  const tell = (
    name: string,
    gain: (size: string) => string,
    loss: (size: string) => string,
  ): boolean => {
    const told = marked(name).filter(([element, id]) => {
      const change = changes.get(id);
      return fill(
        element,
        change && (change.startsWith("-") ? loss(change.slice(1)) : gain(change)),
      );
    });
    return told.length > 0;
  };
  const [plain, minus, nothing] = [String, (size: string): string => `−${size}`, (): string => ""];
  const hasEarned = tell("away", plain, nothing);
  const others = [
    tell("gained", plain, nothing),
    tell("lost", nothing, minus),
    tell("changed", (size) => `+${size}`, minus),
  ];
  if (!hasEarned && !(others.includes(true) && find("unless-earned", ""))) return;
  for (const [element] of marked("if-earned")) element.hidden = !hasEarned;
  for (const [element] of marked("unless-earned")) element.hidden = hasEarned;

  const [away, paid] = [duration(Math.round(awaySeconds)), duration(Math.round(paidSeconds))];
  const isPaidInFull = away === paid || Math.abs(awaySeconds - paidSeconds) < ROUNDING_SECONDS;
  for (const [element] of marked("away-time")) fill(element, away);
  for (const [element] of marked("away-paid")) fill(element, isPaidInFull ? undefined : paid);
  showNotice("welcome");
}
