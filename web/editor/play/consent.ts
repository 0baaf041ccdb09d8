/** Whether a game's own script may run. Only its author's does without asking. */

import type { Game } from "../../generated/messages.ts";
import { button, make } from "../dom.ts";
import { settings } from "../storage/settings.ts";

/** A script that hangs the tab mostly does so within this long of the start. */
const SETTLING_MS = 5_000;
const UNKNOWN =
  "This game has script of its own, which is switched off. Run it only if you trust whoever made the game.";
const STALLED = "This game's script did not finish starting, so it is switched off.";

/** For a browser that stores nothing. */
const givenInThisPage = new Set<string>();

export class Consent {
  isGiven: boolean;
  onGive: () => unknown = () => {};
  private hasStalled: boolean;
  private settling: number | undefined;

  /** `owner` is that of the game's store. */
  constructor(
    private readonly owner: string,
    private readonly strip: HTMLElement,
  ) {
    this.hasStalled = settings.read(`starting.${owner}`) !== null;
    const wasGiven = givenInThisPage.has(owner) || settings.read(`trusted.${owner}`) !== null;
    this.isGiven = wasGiven && !this.hasStalled;
    addEventListener("pagehide", () => this.settling === undefined || this.noteSettled());
  }

  static give(owner: string): void {
    givenInThisPage.add(owner);
    settings.write(`trusted.${owner}`, "1");
  }

  static forget(owner: string): void {
    for (const name of ["trusted", "starting"]) settings.write(`${name}.${owner}`, null);
  }

  /** Runs `start` for a game, and notes a start that never ends, which may take the tab with it. */
  async watch(game: Game, start: () => Promise<void>): Promise<void> {
    const hasScript = hasOwnScript(game);
    this.draw(hasScript && !this.isGiven);
    if (!hasScript || !this.isGiven) return start();

    clearTimeout(this.settling);
    this.settling = undefined;
    settings.write(`starting.${this.owner}`, "1");
    try {
      await start();
      this.settling = setTimeout(() => this.noteSettled(), SETTLING_MS);
    } catch (error) {
      this.isGiven = false;
      this.hasStalled = true;
      this.draw(true);
      throw error;
    }
  }

  private noteSettled(): void {
    this.settling = undefined;
    settings.write(`starting.${this.owner}`, null);
  }

  private draw(isAsking: boolean): void {
    const agree = button("Run its script", () => {
      Consent.give(this.owner);
      this.isGiven = true;
      return this.onGive();
    });
    this.strip.hidden = !isAsking;
    this.strip.replaceChildren(make("p", {}, this.hasStalled ? STALLED : UNKNOWN), agree);
  }
}

/** This decides only whether to ask. The frame's policy is what keeps a script from running. */
export function hasOwnScript({ files, hasOwnMainScript, hasOwnMarkup }: Game): boolean {
  if (hasOwnMainScript || !hasOwnMarkup) return hasOwnMainScript;
  const html = new TextDecoder().decode(new Map(files).get("index.html"));
  const page = new DOMParser().parseFromString(html, "text/html");
  return [...page.querySelectorAll("*")].some(isScripted);
}

function isScripted(element: Element): boolean {
  if (element.localName === "script")
    return !/^(\.\/)?main\.js\?/.test(element.getAttribute("src") ?? "");
  return Array.from(element.attributes).some(
    ({ name, value }) => name.startsWith("on") || /^\s*javascript:/i.test(value),
  );
}
