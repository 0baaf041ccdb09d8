import type { Hooks } from "../../generated/hooks.ts";
import type { Store } from "./store.ts";
import { secondsIn } from "./transfer.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
/** Each period has two slots, filled in turn, so that one of them is always at least that old. */
const PERIODS = { minutes: 10 * MINUTE, hour: HOUR, day: 24 * HOUR, week: 7 * 24 * HOUR };
/** A copy of the save itself. */
const LATEST = "backup.latest";
const BEFORE_PRESTIGE = "backup.prestige";
const BEFORE_LOSS = slots("before", 5);
const BEFORE_UPDATE = slots("update", 3);
/** The last game that a bot played, in the preview. */
const OF_BOT = "backup.bot";
const ROLLING = Object.keys(PERIODS).flatMap((period) => slots(period, 2));

export type Reason = Hooks["reason"];

export interface Backup {
  slot: string;
  /** Rises with each backup, which the clock may not. */
  order: number;
  at: number;
  /** The game time that it holds. */
  seconds: number;
  reason?: Reason;
  save: string;
}

function slots(name: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `backup.${name}${index}`);
}

/** Earlier saves of a game. Each is stored as a line of JSON about it, and then the save. */
export class Backups {
  private order: number | undefined;
  private rolledAt = 0;
  /** The last game that was replaced while storage refused its backup. */
  private unstored: Backup | undefined;

  constructor(private readonly store: Store) {}

  /** Newest first. */
  all(): Backup[] {
    const kept = [BEFORE_PRESTIGE, OF_BOT, ...BEFORE_LOSS, ...BEFORE_UPDATE];
    const stored = this.read([LATEST, ...kept, ...ROLLING]);
    return stored.concat(this.unstored ?? []).sort((a, b) => b.order - a.order);
  }

  /** Those that are worth offering: each different one, apart from the copy of the save. */
  earlier(): Backup[] {
    const all = this.all().filter(({ slot }) => slot !== LATEST);
    const isFirst = ({ save }: Backup, index: number): boolean =>
      all.findIndex((other) => other.save === save) === index;
    return all.filter((backup, index) => backup.reason || isFirst(backup, index));
  }

  /** Follows a good save, renewing each backup that is due. */
  follow(save: string, seconds: number): void {
    const now = Date.now();
    // Distances, so that a clock that went back does not stop the backups.
    if (Math.abs(now - this.rolledAt) >= MINUTE) {
      this.rolledAt = now;
      for (const [name, period] of Object.entries(PERIODS)) {
        const pair = slots(name, 2);
        const [newer] = this.read(pair);
        if (newer && Math.abs(now - newer.at) < period) continue;
        this.write(this.make(pair.find((slot) => slot !== newer?.slot) ?? "", save, seconds));
      }
    }
    this.write(this.make(LATEST, save, seconds));
  }

  /** Keeps a game that is about to be replaced. Of those before the last, the least played makes way. */
  keep(save: string, seconds: number, reason: Reason): void {
    const kept = this.read(BEFORE_LOSS);
    const [least] = kept.slice(1).sort((a, b) => a.seconds - b.seconds);
    const free = BEFORE_LOSS.find((slot) => !kept.some((backup) => backup.slot === slot));
    const backup = this.make(free ?? least?.slot ?? "", save, seconds, reason);
    if (!this.squeeze(() => this.write(backup))) this.unstored = backup;
  }

  /** Prestige comes often, so it has a slot of its own and pushes no replaced game out. */
  keepBeforePrestige(save: string, seconds: number): void {
    this.write(this.make(BEFORE_PRESTIGE, save, seconds, "reset"));
  }

  /** Keeps a save as it was before other rules touched it. The oldest makes way. */
  keepBeforeUpdate(save: string): void {
    const kept = this.read(BEFORE_UPDATE);
    if (kept.some((backup) => backup.save === save)) return;
    const free = BEFORE_UPDATE.find((slot) => !kept.some((backup) => backup.slot === slot));
    const backup = this.make(free ?? kept.at(-1)?.slot ?? "", save, secondsIn(save), "update");
    this.squeeze(() => this.write(backup));
  }

  /** A bot's game can be had again, so it pushes out none that a person played. */
  keepGameOfBot(save: string, seconds: number, reason: Reason): void {
    this.write(this.make(OF_BOT, save, seconds, reason));
  }

  /** Gives up rolling backups until `write` works. If it never does, they are put back. */
  squeeze(write: () => boolean): boolean {
    if (write()) return true;
    const spare = this.read([LATEST, ...ROLLING]).reverse();
    // Storage that refuses every write would not take them back.
    const canPutBack = spare[0] && this.write(spare[0]);
    for (const { slot } of canPutBack ? spare : []) {
      this.store.write(slot, null);
      if (write()) return true;
    }
    for (const backup of spare) this.write(backup);
    return false;
  }

  private make(slot: string, save: string, seconds: number, reason?: Reason): Backup {
    this.order = (this.order ?? this.all()[0]?.order ?? 0) + 1;
    return { slot, order: this.order, at: Date.now(), seconds, reason, save };
  }

  private write({ slot, save, ...about }: Backup): boolean {
    return this.store.write(slot, `${JSON.stringify(about)}\n${save}`);
  }

  /** Newest first, leaving out what cannot be read. */
  private read(slots: string[]): Backup[] {
    const backups = slots.flatMap((slot): Backup[] => {
      const text = this.store.read(slot) ?? "";
      const end = text.indexOf("\n");
      try {
        const { order, at, seconds, reason } = JSON.parse(text.slice(0, end));
        const backup = { slot, order, at, seconds, reason, save: text.slice(end + 1) };
        return [order, at, seconds].every(Number.isFinite) ? [backup] : [];
      } catch {
        return [];
      }
    });
    return backups.sort((a, b) => b.order - a.order);
  }
}
