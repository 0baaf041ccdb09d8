import { type Entries, MOST_KEYS } from "./messages.ts";

/** In characters: enough for a large save with its backups, and a fifth of what a site gets. */
const ROOM = 1_000_000;
/** For all games from links together, so that the author's own work always has room. */
const ROOM_OF_LINKS = 1_200_000;
const PREFIX = "clicker-editor-lent ";

/** One of the games in a store. Links with one id may be of several games. */
export interface SavedGame {
  store: LentStore;
  /** What its keys begin with: its id, and for a namesake, `~` and a number. */
  name: string;
  title: string;
  savedAt: number;
  /** Whether the player has done anything in it. */
  hasProgress: boolean;
  entries: Entries;
}

/** One owner's part of the editor's localStorage. Where that is refused, it lasts as long as the page. */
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

  /** The last saved first. Keys that are no game's count as one more. */
  games(): SavedGame[] {
    const byName = new Map<string, Entries>();
    const names = [...this.entries.keys()].flatMap((key) => /^(.*)-save$/.exec(key)?.[1] ?? []);
    names.sort((a, b) => b.length - a.length);
    for (const entry of this.entries) {
      const name = names.find((name) => entry[0].startsWith(`${name}-`)) ?? "";
      byName.set(name, [...(byName.get(name) ?? []), entry]);
    }
    const games = [...byName].map(([name, entries]) => this.game(name, entries));
    return games.sort((a, b) => b.savedAt - a.savedAt);
  }

  remove({ entries }: SavedGame): void {
    for (const [key] of entries) this.write(key, null);
  }

  /** An id that is being retyped leaves a game behind at each letter. */
  dropUnplayedGames(keptId: string): void {
    for (const game of this.games()) {
      if (game.name && game.name !== keptId && !game.hasProgress) this.remove(game);
    }
  }

  private game(name: string, entries: Entries): SavedGame {
    const save = parseSave(this.entries.get(`${name}-save`));
    const title = this.entries.get(`${name}-title`) ?? (name || this.owner.replace(/^\w+:/, ""));
    return {
      store: this,
      name,
      title: title.slice(0, 100),
      savedAt: Number(save.saved_at) || 0,
      hasProgress: Boolean(save.clicks || save.purchases),
      entries,
    };
  }

  /** Says whether the entry is this owner's. */
  private note(fullKey: string, value: string | null): boolean {
    if (!fullKey.startsWith(this.prefix)) return false;
    if (value === null) this.entries.delete(fullKey.slice(this.prefix.length));
    else this.entries.set(fullKey.slice(this.prefix.length), value);
    return true;
  }
}

function parseSave(text = "{}"): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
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

export function sizeOf(entries: Entries): number {
  return entries.reduce((sum, [key, value]) => sum + key.length + value.length, 0);
}
