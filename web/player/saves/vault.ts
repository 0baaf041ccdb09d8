import { type Core, Kinship, Loaded } from "../../prebuilt/core.js";
import { hideNotice, showNotice } from "../notices.ts";
import { Backups } from "./backups.ts";
import { dropSeparateChart, takeInSeparateChart } from "./migrate.ts";
import type { Store } from "./store.ts";

/**
 * The stored save, which only one tab may write: the one that opened it last.
 *
 * The owner's name is in storage itself. Web Locks are missing over plain HTTP, and a tab that
 * is frozen or dead need not be asked for anything.
 */
export class Vault {
  readonly backups: Backups;
  /** The last save that could not be read. */
  damaged: string | null;
  /** Whether the last save could not be stored. */
  isFailing = false;
  /** Whether the game was running in another tab when this one opened it. */
  wasRunning = false;
  private owner: string | null = null;

  constructor(
    private readonly core: Core,
    private readonly store: Store,
  ) {
    this.backups = new Backups(store);
    this.damaged = store.read("damaged");
  }

  /** Loads the save, or else the newest good backup. Says whether the game may be played. */
  open(): boolean {
    const stored = this.store.read("save");
    const saves = [stored ?? "", ...this.backups.all().map(({ save }) => save)];
    let loaded = Loaded.Damaged;
    const save = saves.find((save) => {
      loaded = this.core.load(save);
      return loaded === Loaded.Opened || loaded === Loaded.Newer;
    });
    if (save !== undefined && (loaded as Loaded) === Loaded.Newer) {
      showNotice("save-newer");
      return false;
    }

    // Of one length, so that it fits in place of the last even when storage is full.
    const name = crypto.getRandomValues(new Uint32Array(1)).join().padStart(10, "0");
    this.backups.squeeze(() => this.store.write("owner", name));
    this.owner = this.store.read("owner");
    for (const [key, text] of Object.entries(this.store.label)) this.store.write(key, text);
    this.wasRunning = this.isRunning();
    this.setRunning(true);
    if (stored !== null && save !== stored) this.setAside(stored);
    if (save === undefined) {
      if (stored !== null) showNotice("save-damaged");
      return true;
    }
    if (save !== stored) showNotice("save-restored");
    takeInSeparateChart(this.core, this.store);
    if (this.core.kinship(save) !== Kinship.Same) this.backups.keepBeforeUpdate(save);
    this.backups.follow(save, this.core.seconds());
    return true;
  }

  /** Whether another tab has opened the save since this one did. */
  isTaken(): boolean {
    const owner = this.store.read("owner");
    return owner !== null && owner !== this.owner;
  }

  /** Whether the tab that owns the save is open. */
  isRunning(): boolean {
    return this.store.read("running") !== null;
  }

  setRunning(isRunning: boolean): void {
    if (!this.isTaken()) this.store.write("running", isRunning ? "1" : null);
  }

  write(save: string): void {
    if (this.isTaken()) return;
    const isSaved = this.backups.squeeze(() => this.store.write("save", save));
    if (isSaved) {
      dropSeparateChart(this.store);
      this.backups.follow(save, this.core.seconds());
    }
    if (isSaved && this.isFailing) hideNotice("cannot-save");
    if (!isSaved && !this.isFailing) showNotice("cannot-save");
    this.isFailing = !isSaved;
  }

  private setAside(text: string): void {
    // An older damaged save may still be mended, and a blank one never.
    if (this.damaged && !text.trim()) return;
    this.damaged = text;
    if (this.store.write("damaged", text)) return;
    this.store.write("save", null);
    this.backups.squeeze(() => this.store.write("damaged", text));
  }
}
