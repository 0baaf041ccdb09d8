import { type Entries, MOST_KEYS } from "./messages.ts";

/** In characters: enough for a large save with its backups, and a fifth of what a site gets. */
const ROOM = 1_000_000;
/** For all games from links together, so that the author's own work always has room. */
const ROOM_OF_LINKS = 1_200_000;
const PREFIX = "clicker-editor-lent ";

/** One game's part of the editor's localStorage. Where that is refused, it lasts as long as the page. */
export class LentStore {
  onChangeElsewhere: (change: [string, string | null]) => void = () => {};
  /** Whether the browser takes what is written. */
  isLasting = true;
  private readonly entries = new Map<string, string>();
  private readonly prefix: string;

  /** An owner has no space in it, so that no key of one can be spelt by another. */
  constructor(readonly owner: string) {
    this.prefix = `${PREFIX}${owner} `;
    try {
      for (const [key, value] of Object.entries(localStorage)) this.note(key, value);
    } catch {
      this.isLasting = false;
    }
    addEventListener("storage", ({ key, newValue }) => {
      if (key && this.note(key, newValue)) {
        this.onChangeElsewhere([key.slice(this.prefix.length), newValue]);
      }
    });
  }

  /** Those of games that came in links. */
  static ofLinks(): LentStore[] {
    const owners = new Set(entriesOfLinks().map(([key]) => key.split(" ")[1] ?? ""));
    return [...owners].map((owner) => new LentStore(owner));
  }

  all(): Entries {
    return [...this.entries];
  }

  get size(): number {
    return sizeOf(this.all());
  }

  /** How many characters its keys and values may have in all. */
  get room(): number {
    if (!isOfLink(this.prefix)) return ROOM;
    const others = sizeOf(entriesOfLinks().filter(([key]) => !key.startsWith(this.prefix)));
    const left = ROOM_OF_LINKS - others - MOST_KEYS * this.prefix.length;
    return Math.min(ROOM, Math.max(left, this.size));
  }

  write(key: string, value: string | null): void {
    const old = this.entries.get(key);
    const growth =
      old === undefined ? key.length + (value?.length ?? 0) : (value?.length ?? 0) - old.length;
    const isOneTooMany = old === undefined && this.entries.size >= MOST_KEYS;
    if (value !== null && (isOneTooMany || (growth > 0 && this.size + growth > this.room))) return;
    this.note(this.prefix + key, value);
    try {
      if (value === null) localStorage.removeItem(this.prefix + key);
      else localStorage.setItem(this.prefix + key, value);
    } catch {
      this.isLasting = false;
    }
  }

  replaceAll(entries: Entries): void {
    const wanted = new Map(entries);
    for (const [key] of this.all()) if (!wanted.has(key)) this.write(key, null);
    for (const [key, value] of wanted) if (this.entries.get(key) !== value) this.write(key, value);
  }

  /** Whether it has a save of this game in which the player has done anything. */
  hasProgress(id: string): boolean {
    const { clicks, purchases } = this.saveOf(id);
    return Boolean(clicks || purchases);
  }

  savedAt(id: string): number {
    return Number(this.saveOf(id).saved_at) || 0;
  }

  private saveOf(id: string): Record<string, unknown> {
    try {
      return Object(JSON.parse(this.entries.get(`${id}-save`) ?? "{}"));
    } catch {
      return {};
    }
  }

  /** An id that is being retyped leaves a game behind at each letter. */
  dropUnplayedGames(keptId: string): void {
    const keys = [...this.entries.keys()];
    const ids = keys
      .filter((key) => key.endsWith("-save"))
      .map((key) => key.slice(0, -"-save".length));
    ids.sort((a, b) => b.length - a.length);
    const unplayed = new Set(ids.filter((id) => id !== keptId && !this.hasProgress(id)));
    for (const key of keys) {
      if (unplayed.has(ids.find((id) => key.startsWith(`${id}-`)) ?? keptId)) this.write(key, null);
    }
  }

  /** What its game is called. */
  get title(): string {
    const title = this.all().find(([key]) => key.endsWith("-title"))?.[1];
    return (title ?? this.owner.replace(/^\w+:/, "")).slice(0, 100);
  }

  /** Says whether the entry is this game's. */
  private note(fullKey: string, value: string | null): boolean {
    if (!fullKey.startsWith(this.prefix)) return false;
    if (value === null) this.entries.delete(fullKey.slice(this.prefix.length));
    else this.entries.set(fullKey.slice(this.prefix.length), value);
    return true;
  }
}

function isOfLink(fullKey: string): boolean {
  return fullKey.startsWith(PREFIX) && !fullKey.startsWith(`${PREFIX}project:`);
}

function entriesOfLinks(): Entries {
  try {
    const keys = Object.keys(localStorage).filter(isOfLink);
    return keys.map((key) => [key, localStorage.getItem(key) ?? ""]);
  } catch {
    return [];
  }
}

function sizeOf(entries: Entries): number {
  return entries.reduce((sum, [key, value]) => sum + key.length + value.length, 0);
}
