/**
 * One game's part of localStorage, which may be full or forbidden.
 *
 * An id may have hyphens and a name never does, so two games cannot come to one key.
 */
export class Store {
  /** Entries that tell whose it is. They are written once its save has been opened. */
  label: Record<string, string | null> = {};

  constructor(readonly id: string) {}

  read(name: string): string | null {
    try {
      return localStorage.getItem(`${this.id}-${name}`);
    } catch {
      return null;
    }
  }

  /** `null` removes the entry. Says whether it worked. */
  write(name: string, text: string | null): boolean {
    try {
      if (text === null) localStorage.removeItem(`${this.id}-${name}`);
      else localStorage.setItem(`${this.id}-${name}`, text);
      return true;
    } catch {
      return false;
    }
  }
}
