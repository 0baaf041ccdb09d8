import type { Entries } from "./messages.ts";

/** In characters: enough for a large save with its backups, and a fifth of what a site gets. */
export const ROOM = 1_000_000;
/** A game has about thirty. */
const MOST_KEYS = 200;

/** One game's part of the editor's localStorage. Where that is refused, it lasts as long as the page. */
export class LentStore {
  onChangeElsewhere: (change: [string, string | null]) => void = () => {};
  /** Whether the browser takes what is written. */
  isLasting = true;
  private readonly entries = new Map<string, string>();
  private readonly prefix: string;

  /** An owner has no space in it, so that no key of one can be spelt by another. */
  constructor(owner: string) {
    this.prefix = `clicker-editor-lent ${owner} `;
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

  all(): Entries {
    return [...this.entries];
  }

  write(key: string, value: string | null): void {
    let size = key.length + (value?.length ?? 0);
    for (const [other, text] of this.entries) if (other !== key) size += other.length + text.length;
    const isOneTooMany = !this.entries.has(key) && this.entries.size >= MOST_KEYS;
    if (value !== null && (size > ROOM || isOneTooMany)) return;
    this.note(this.prefix + key, value);
    try {
      if (value === null) localStorage.removeItem(this.prefix + key);
      else localStorage.setItem(this.prefix + key, value);
    } catch {
      this.isLasting = false;
    }
  }

  clear(): void {
    for (const [key] of this.all()) this.write(key, null);
  }

  /** Says whether the entry is this game's. */
  private note(fullKey: string, value: string | null): boolean {
    if (!fullKey.startsWith(this.prefix)) return false;
    if (value === null) this.entries.delete(fullKey.slice(this.prefix.length));
    else this.entries.set(fullKey.slice(this.prefix.length), value);
    return true;
  }
}
