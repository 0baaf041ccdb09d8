/** Text that IndexedDB has not taken yet. A page that is closing can wait only for localStorage. */

import { Store } from "../../player/saves/store.ts";
import { texts } from "../project/contents.ts";
import type { Project } from "../project/project.ts";
import { FORMAT, type Version } from "./library.ts";

export const settings = new Store("clicker-editor");

export function jot({ id, contents, changedAt }: Project): void {
  const note = { format: FORMAT, at: changedAt, main: contents.main, texts: texts(contents) };
  settings.write(`unsaved.${id}`, JSON.stringify(note));
}

export function jotted(id: string): Omit<Version, "assets"> | undefined {
  try {
    const note = JSON.parse(settings.read(`unsaved.${id}`) ?? "");
    return note.format === FORMAT ? note : undefined;
  } catch {
    return undefined;
  }
}

export function forget(id: string): void {
  settings.write(`unsaved.${id}`, null);
}
