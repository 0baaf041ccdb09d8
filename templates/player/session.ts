import type { Core } from "../prebuilt/core.js";
import { newSeed } from "./core.ts";
import { showCatchingUp } from "./moments.ts";
import { welcomeBack } from "./notices.ts";
import type { Reason } from "./saves/backups.ts";
import type { Store } from "./saves/store.ts";
import { Vault } from "./saves/vault.ts";

/** A longer gap between two looks at the clock counts as time away. */
const AWAY_MS = 5 * 60_000;
/** A shorter absence is paid without a word, as it is only a reload. */
const WELCOME_MS = 5_000;
const SLICE_MS = 10;
const FIRST_STEPS = 1_000;
const MOST_STEPS = 20_000;

/** Keeps a game in step with the clock and with its save. */
export class Session {
  readonly vault: Vault;
  /** Game time for each unit of real time. Only the preview changes it. */
  speed = 1;
  /** The moment up to which time has been paid. */
  private paidTo = Date.now();
  /** While an absence is being played, the save from before it. */
  private beforeAbsence: string | undefined;

  constructor(
    private readonly core: Core,
    store: Store,
  ) {
    this.vault = new Vault(core, store);
  }

  /** Goes on from the stored save, if there is one. Says whether the game may be played. */
  resume(): boolean {
    if (!this.vault.open()) return false;
    this.payFromSave();
    return true;
  }

  /** Pays the time since the last call. Every move starts with this, and needs it to say yes. */
  catchUp(): boolean {
    if (this.beforeAbsence) return false;
    const now = Date.now();
    const gap = now - this.paidTo;
    if (gap > AWAY_MS) this.payAbsence(now);
    else {
      // The core takes a clock that went back as no time at all.
      this.core.elapse(gap * this.speed);
      this.paidTo = now;
    }
    return !this.beforeAbsence;
  }

  /** The game as a save. If an absence is half played, the save has all of it still to come. */
  snapshot(): string {
    return this.beforeAbsence ?? this.core.save(this.paidTo);
  }

  save(): void {
    this.catchUp();
    this.vault.write(this.snapshot());
  }

  /**
   * Backs the game up, and goes on from a good `save`, or afresh. That happens in this very page,
   * so no save on unload can bring the old game back.
   */
  replace(save: string | undefined, reason: Reason): void {
    this.vault.backups.keep(this.snapshot(), this.core.seconds(), reason);
    this.paidTo = Date.now();
    if (save === undefined) this.core.restart(newSeed());
    else {
      this.core.load(save);
      this.payFromSave();
    }
  }

  private payFromSave(): void {
    const now = this.paidTo;
    this.paidTo = this.core.savedAt() ?? now;
    this.payAbsence(now);
  }

  /** Plays an absence in slices, so that a long one never freezes the page. */
  private payAbsence(now: number): void {
    const [ms, from] = [now - this.paidTo, this.core.seconds()];
    this.beforeAbsence = this.snapshot();
    this.paidTo = now;
    this.core.leave(ms);
    let steps = FIRST_STEPS;
    // Messages, unlike timers, are not slowed down in a hidden tab.
    const { port1, port2 } = new MessageChannel();
    const playSlice = (): void => {
      const start = performance.now();
      const progress = this.core.catchUp(steps);
      const isQuick = performance.now() - start < SLICE_MS;
      steps = isQuick ? Math.min(steps * 2, MOST_STEPS) : Math.ceil(steps / 2);
      showCatchingUp(progress);
      if (progress < 1) {
        port2.postMessage(null);
        return;
      }
      port1.close();
      this.beforeAbsence = undefined;
      if (ms >= WELCOME_MS) welcomeBack(this.core, ms / 1000, this.core.seconds() - from);
    };
    port1.onmessage = playSlice;
    playSlice();
  }
}
