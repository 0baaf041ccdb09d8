/** Text that IndexedDB has not taken yet. A page that is closing can wait only for localStorage. */

import { texts } from "../project/contents.ts";
import type { Project } from "../project/project.ts";
import { FORMAT, type Stored } from "./library.ts";
import { settings } from "./settings.ts";

export type Note = Pick<Stored, "format" | "id" | "title" | "at" | "main" | "texts">;

export function write({ id, title, contents, changedAt: at }: Project): void {
  const note: Note = { format: FORMAT, id, title, at, main: contents.main, texts: texts(contents) };
  settings.write(`unsaved.${id}`, JSON.stringify(note));
}

export function read(id: string): Note | undefined {
  try {
    const note = JSON.parse(settings.read(`unsaved.${id}`) ?? "");
    return note.format === FORMAT ? note : undefined;
  } catch {
    return undefined;
  }
}

export function list(): Note[] {
  try {
    return Object.keys(localStorage).flatMap((key) => read(key.split("unsaved.")[1] ?? "") ?? []);
  } catch {
    return [];
  }
}

export function remove(id: string): void {
  settings.write(`unsaved.${id}`, null);
}
