/** Text that IndexedDB has not taken yet. A page that is closing can wait only for localStorage. */

import { texts } from "../project/contents.ts";
import { type Project, randomName } from "../project/project.ts";
import { FORMAT, type Stored } from "./library.ts";
import { settings } from "./settings.ts";

export type Note = Pick<Stored, "format" | "id" | "title" | "at" | "main" | "texts">;

/** Each tab has a note of its own, so that none writes over another's. */
const TAB = randomName();

export function write({ id, title, contents, changedAt: at }: Project): void {
  const note: Note = { format: FORMAT, id, title, at, main: contents.main, texts: texts(contents) };
  settings.write(`unsaved.${id}.${TAB}`, JSON.stringify(note));
}

export function removeOwn(id: string): void {
  remove(`unsaved.${id}.${TAB}`);
}

export function remove(name: string): void {
  settings.write(name, null);
}

/** Every note with its name, the newest first. */
export function list(): [name: string, note: Note][] {
  const notes = names().flatMap((name): [string, Note][] => {
    const note = read(name);
    return note ? [[name, note]] : [];
  });
  return notes.sort(([, a], [, b]) => b.at - a.at);
}

function names(): string[] {
  try {
    return Object.keys(localStorage).flatMap(
      (key) => /^clicker-editor-(unsaved\..*)/.exec(key)?.[1] ?? [],
    );
  } catch {
    return [];
  }
}

function read(name: string): Note | undefined {
  try {
    const note = JSON.parse(settings.read(name) ?? "");
    return note.format === FORMAT ? note : undefined;
  } catch {
    return undefined;
  }
}
