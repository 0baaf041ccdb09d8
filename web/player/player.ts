import type { Config } from "../generated/config.ts";
import type { Core, Notice } from "../prebuilt/core.js";
import { Chart } from "./chart.ts";
import { closeDialogs, type Draw, showBanner, showCards } from "./dialogs.ts";
import { find, formFor, onPress } from "./dom.ts";
import { hideNotice, isInWelcome, showNotice } from "./notices.ts";
import type { Reason } from "./saves/backups.ts";
import { type Offer, showOffer } from "./saves/offer.ts";
import { chooseStore } from "./saves/shelf.ts";
import type { Store } from "./saves/store.ts";
import { Screen } from "./screen.ts";
import { Session } from "./session.ts";
import { Speaker } from "./sound.ts";
import { Toasts } from "./toasts.ts";

const DRAW_MS = 100;
const GLANCE_MS = 1_000;
const SAVE_MS = 30_000;
/** A rank that came by itself gets a banner at most so often, since that covers the goal. */
const BANNER_REST_MS = 60_000;
const DRAWS: Partial<Record<Notice, Draw>> = {
  "new-card": "new",
  "raised-card": "raised",
  "spare-card": "spare",
};

/** A running game: its core, and the parts of the page around it. */
export class Player {
  readonly store: Store;
  readonly session: Session;
  readonly screen: Screen;
  readonly speaker: Speaker;
  readonly toasts: Toasts;
  /** For the extras, which are told all that happens. */
  readonly listeners: ((kind: Notice, id: string) => void)[] = [];
  private readonly chart: Chart;
  private readonly title = document.title;
  private hasMoved = false;
  private isMoving = false;
  private lastBanner = 0;
  private hasUnsavedMoves = false;
  /** Whether another tab has taken the game over. */
  isPaused = false;

  constructor(
    readonly core: Core,
    readonly config: Config,
  ) {
    this.store = chooseStore(core, config.id);
    this.session = new Session(core, this.store);
    this.screen = new Screen(core);
    this.speaker = new Speaker(config);
    this.toasts = new Toasts(this.store, this.speaker);
    this.chart = new Chart(core);
  }

  run(): void {
    // Even while an absence is being played, or the page behind it would look like a lost game.
    this.screen.draw();
    this.chart.load();
    this.draw();
    // At once, so that a browser that cannot save is known before anything is at stake.
    this.save();
    this.glance();
    setInterval(() => document.hidden || this.draw(), DRAW_MS);
    setInterval(() => this.glance(), GLANCE_MS);
    setInterval(() => this.save(), SAVE_MS);
    addEventListener("beforeunload", (event) => {
      this.save();
      // The browser then asks before leaving.
      if (this.session.vault.isFailing && this.hasMoved) event.preventDefault();
    });
    addEventListener("pagehide", () => {
      this.save();
      this.session.vault.setRunning(false);
    });
    addEventListener("pageshow", () => this.session.vault.setRunning(true));
    addEventListener("storage", () => this.mayPlay());
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
    onPress("stop-catching-up", () => this.session.stopCatchingUp());
    // Only for an author's own dialog with no such button, since Escape is pressed by reflex.
    if (!find("stop-catching-up")) {
      addEventListener("keydown", ({ key }) => key === "Escape" && this.session.stopCatchingUp());
    }
    onPress("take-over", () => location.reload());
  }

  /** Makes a move at the present moment, and shows what came of it. It is saved within a second. */
  act<T>(move: (core: Core) => T, { isUse = false } = {}): T | undefined {
    if (!this.mayPlay() || !this.session.catchUp()) return;
    if (isUse) this.draw();
    else this.announce(false);
    const result = move(this.core);
    this.hasMoved = this.hasUnsavedMoves = this.isMoving = true;
    this.draw(isUse);
    this.isMoving = false;
    return result;
  }

  /** Like `act`, for a move that is saved at once if it is allowed. */
  commit(move: (core: Core) => boolean, options?: { isUse: boolean }): boolean {
    const isMade = this.act(move, options) ?? false;
    if (isMade) this.save();
    return isMade;
  }

  /** Goes on from a good save, or afresh. Says whether that could be done now. */
  replace(save: string | undefined, reason: Reason): boolean {
    return this.commit(() => {
      this.toasts.clear();
      for (const name of ["welcome", "save-damaged", "save-restored", "forgone"] as const)
        hideNotice(name);
      this.takeNotices();
      this.session.replace(save, reason);
      this.chart.load();
      return true;
    });
  }

  /** Offers a save to go on from, or the one that is stored for that. */
  offer(offer?: Offer): void {
    showOffer(this, offer);
  }

  restart(): void {
    closeDialogs();
    this.replace(undefined, "reset");
  }

  /** The main currency's amount, with its name. */
  amount(amount = this.core.amount()): string {
    return `${amount} ${formFor(amount, this.config.singular, this.config.currency)}`;
  }

  /** `byHand` says that what has happened since the last time is the player's own doing. */
  draw(byHand = false): void {
    if (this.isPaused || !this.session.catchUp()) return;
    this.screen.draw();
    this.announce(byHand);
    this.toasts.show();
  }

  /** All that goes on while the page is hidden. */
  private glance(): void {
    if (!this.mayPlay() || !this.session.catchUp()) return;
    if (this.hasUnsavedMoves) this.save();
    this.chart.sample();
    const title = `${this.amount()} · ${this.title}`;
    if (document.title !== title) document.title = title;
  }

  private save(): void {
    if (!this.mayPlay()) return;
    this.hasUnsavedMoves = false;
    this.session.save();
    this.announce(false);
    this.toasts.save();
  }

  /** Pauses for good once another tab has the save. Taking it back is a reload. */
  private mayPlay(): boolean {
    if (!this.isPaused && this.session.vault.isTaken()) {
      this.isPaused = true;
      closeDialogs();
      document.title = this.title;
      document.documentElement.classList.add("is-paused");
      find("game")?.toggleAttribute("inert", true);
      if (this.session.vault.isFailing) showNotice("cannot-save");
      // An author's own page may have no such button.
      if (!find("take-over")) addEventListener("click", () => location.reload());
    }
    if (this.isPaused) {
      const isClosed = !this.session.vault.isRunning();
      hideNotice(isClosed ? "other-tab" : "other-tab-closed");
      showNotice(isClosed ? "other-tab-closed" : "other-tab");
    }
    return !this.isPaused;
  }

  private takeNotices(): { kind: Notice; id: string }[] {
    return this.core.takeNotices().map((happening) => {
      const { kind, id } = happening;
      happening.free();
      return { kind, id };
    });
  }

  /** Presents what has happened. What is queued as a toast outlasts a reload. */
  private announce(byHand: boolean): void {
    const cards = [];
    for (const { kind, id } of this.takeNotices()) {
      for (const listen of this.listeners) listen(kind, id);
      const draw = DRAWS[kind];
      if (kind === "reached") this.tellReached(id);
      else if (kind === "used" || kind === "drew") this.toasts.addMessage(id, byHand);
      else if (draw && byHand) cards.push({ id, draw });
      else if (draw === "new") this.toasts.addMessage(`${id}.new`, false);
      else if (kind === "came" && find("use", id)) this.speaker.play("milestone");
      else if (kind === "ranked") this.tellRank(id);
    }
    if (cards.length > 0) showCards(cards);
  }

  private tellReached(id: string): void {
    if (!isInWelcome(id) || !find("toast", id)) this.toasts.add(id);
  }

  private tellRank(id: string): void {
    const isAutomated = find("auto", id)?.matches('[aria-checked="true"]:not([hidden])');
    const isRested = Date.now() - this.lastBanner > BANNER_REST_MS;
    if (!find("banner", id) || !(this.isMoving || (isRested && !isAutomated))) return;
    this.lastBanner = Date.now();
    showBanner(id);
    this.speaker.play("milestone");
  }
}
