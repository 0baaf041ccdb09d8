import type { Core } from "../prebuilt/core.js";
import { newSeed } from "./core.ts";
import { showCatchingUp } from "./dialogs.ts";
import { host } from "./host.ts";
import { tellForgone, welcomeBack } from "./notices.ts";
import type { Reason } from "./saves/backups.ts";
import type { Store } from "./saves/store.ts";
import { Vault } from "./saves/vault.ts";
import { playSlice, soon } from "./slices.ts";

/** A longer gap between two looks at the clock counts as time away. */
const AWAY_MS = 5 * 60_000;
/** A shorter absence is paid without a word, as it is only a reload. */
const WELCOME_MS = 5_000;
/** So few slices take about a fifth of a second. A dialog would only flash, and slow them. */
const QUIET_SLICES = 15;

/** Keeps a game in step with the clock and with its save. */
export class Session {
  readonly vault: Vault;
  /** Game time for each unit of real time. Only the preview changes it. */
  speed = 1;
  /** The moment up to which time has been paid. */
  private paidTo = Date.now();
  /** While an absence is being played, the save from before it. */
  private beforeAbsence: string | undefined;
  private isStopping = false;
  /** Whether a slice of a short gap is waiting its turn. */
  private isBehind = false;

  constructor(
    private readonly core: Core,
    private readonly store: Store,
  ) {
    this.vault = new Vault(core, store);
  }

  /** Goes on from the stored save, if there is one. Says whether the game may be played. */
  resume(): boolean {
    if (!this.vault.open()) return false;
    if (this.vault.wasRunning || host().wasRunning) {
      // The player has not been away, unless the other tab has been asleep for long.
      this.paidTo = this.core.savedAt() ?? this.paidTo;
      this.catchUp();
    } else this.payFromSave();
    return true;
  }

  /** Pays the time since the last call. Every move starts with this, and needs it to say yes. */
  catchUp(): boolean {
    if (this.beforeAbsence) return false;
    const now = Date.now();
    const gap = now - this.paidTo;
    if (gap > AWAY_MS) this.payAbsence(now);
    else this.payGap(now);
    return !this.beforeAbsence;
  }

  /** Gives up the rest of the absence that is being played. */
  stopCatchingUp(): void {
    this.isStopping = this.beforeAbsence !== undefined;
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
    const { backups } = this.vault;
    if (this.store.read("by-bot"))
      backups.keepGameOfBot(this.snapshot(), this.core.seconds(), reason);
    else backups.keep(this.snapshot(), this.core.seconds(), reason);
    this.store.write("by-bot", null);
    this.paidTo = Date.now();
    if (save === undefined) this.core.restart(newSeed());
    else {
      this.core.load(save);
      this.payFromSave();
    }
  }

  /** Notes that the game is one that a bot played, until it is next replaced. */
  markAsBots(): void {
    this.store.write("by-bot", "1");
  }

  /** What one slice leaves unpaid stays owed, and the game can be played meanwhile. */
  private payGap(now: number): void {
    // The core takes a clock that went back as no time at all.
    let owed = (now - this.paidTo) * this.speed;
    const isPaid = playSlice((steps) => {
      owed = this.core.elapseInPart(owed, steps);
      return owed === 0;
    });
    this.paidTo = now - owed / this.speed;
    if (isPaid || this.isBehind) return;
    this.isBehind = true;
    soon(() => {
      this.isBehind = false;
      this.catchUp();
    });
  }

  private payFromSave(): void {
    const now = this.paidTo;
    this.paidTo = this.core.savedAt() ?? now;
    this.payAbsence(now);
  }

  /** Plays an absence in slices, so that a long one never freezes the page. */
  private payAbsence(now: number): void {
    const ms = now - this.paidTo;
    const from = this.core.seconds();
    this.beforeAbsence = this.snapshot();
    this.paidTo = now;
    this.core.leave(ms);
    let slices = 0;
    const playOn = (): void => {
      let progress = 0;
      const isDone = playSlice((steps) => {
        progress = this.core.catchUp(steps);
        return progress === 1;
      });
      const left = this.core.secondsToCatchUp();
      if (!isDone && !this.isStopping) {
        if (++slices > QUIET_SLICES) showCatchingUp(progress, left);
        soon(playOn);
        return;
      }
      this.core.comeBack();
      showCatchingUp(1, 0);
      this.beforeAbsence = undefined;
      this.isStopping = false;
      if (ms >= WELCOME_MS) welcomeBack(this.core, ms / 1000, this.core.seconds() - from);
      if (!isDone) tellForgone(left);
    };
    playOn();
  }
}
