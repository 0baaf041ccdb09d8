/** Whether a game's own script may run. Only its author's does without asking. */

import type { Game } from "../../generated/messages.ts";
import { button, make } from "../dom.ts";
import { settings } from "../storage/settings.ts";
import { frameWords } from "./frame-words.ts";

/** A script that hangs the tab mostly does so within this long of the start. */
const SETTLING_MS = 5_000;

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
    this.draw(game, hasScript && !this.isGiven);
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
      this.draw(game, true);
      throw error;
    }
  }

  private noteSettled(): void {
    this.settling = undefined;
    settings.write(`starting.${this.owner}`, null);
  }

  private draw(game: Game, isAsking: boolean): void {
    const { language, word } = frameWords(game);
    const agree = button(word("frame_run_script"), () => {
      Consent.give(this.owner);
      this.isGiven = true;
      return this.onGive();
    });
    this.strip.hidden = !isAsking;
    this.strip.lang = language;
    this.strip.replaceChildren(
      make(
        "p",
        { dir: "auto" },
        word(this.hasStalled ? "frame_script_stalled" : "frame_script_off"),
      ),
      agree,
    );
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
