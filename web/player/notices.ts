import type { Core } from "../prebuilt/core.js";
import { fillIn, find, marked, onPress } from "./dom.ts";
import { duration } from "./times.ts";

/** An absence that was paid to within this was paid in full. */
const ROUNDING_SECONDS = 2;

/** An author's page that is older than a notice shows `standIn`. */
export function showNotice(name: string, standIn = name): void {
  (find("notice", name) ?? find("notice", standIn))?.removeAttribute("hidden");
}

export function hideNotice(name: string): void {
  find("notice", name)?.setAttribute("hidden", "");
}

export function bindNotices(): void {
  onPress("dismiss", (_, button) => {
    button.closest("[data-notice]")?.setAttribute("hidden", "");
    find("click", "")?.focus({ preventScroll: true });
  });
}

/** Says how much of an absence the player has given up. */
export function tellForgone(seconds: number): void {
  for (const [element] of marked("forgone")) fillIn(element, duration(seconds));
  showNotice("forgone");
}

/** WebKit, which is every browser on an iPhone, forgets what another site's frame stores. */
export function warnOfBriefStorage(): void {
  const top = [...(location.ancestorOrigins ?? [])].at(-1) ?? location.origin;
  if (navigator.vendor.startsWith("Apple") && top !== location.origin) {
    showNotice("brief-storage", "cannot-save");
  }
}

/** Says what came of the last absence, if it earned anything. */
export function welcomeBack(core: Core, awaySeconds: number, paidSeconds: number): void {
  const lines = core.gainedAway().split("\n");
  const gains = new Map(lines.map((line) => line.split("\t") as [string, string]));
  if (!marked("away").some(([, id]) => gains.get(id))) return;
  const fill = (element: HTMLElement, text: string | undefined): void => {
    element.hidden = !text;
    fillIn(element, text ?? "");
    for (const [unit, one] of marked("one", element)) {
      unit.textContent = text === "1" ? one : (unit.dataset.many ?? "");
    }
  };
  for (const [element, id] of [...marked("away"), ...marked("gained")])
    fill(element, gains.get(id));
  const isPaidInFull = Math.abs(awaySeconds - paidSeconds) < ROUNDING_SECONDS;
  for (const [element] of marked("away-time")) fill(element, duration(awaySeconds));
  for (const [element] of marked("away-paid")) {
    fill(element, isPaidInFull ? undefined : duration(paidSeconds));
  }
  showNotice("welcome");
}
