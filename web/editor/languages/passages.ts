/** The words of a game, each with its place. */

import type { Design } from "../forms/design.ts";
import {
  isTable,
  type Json,
  labelOf,
  listOf,
  type Path,
  type Table,
  tableOf,
  valueAt,
} from "../forms/shapes.ts";

/** As in engine/compiler/src/syntax/translation.rs. */
const WORDS =
  "name names singular plural description text message hint verb says lines title".split(" ");
export const NOTES = "translated_from";

export interface Passage {
  /** A number is a place in a list. */
  place: (string | number)[];
  label: string;
  original: string;
}

export function passagesOf(design: Design): Passage[] {
  const passages: Passage[] = [];
  const gather = (value: Json, place: Passage["place"], isWords: boolean): void => {
    const [section = "", id = ""] = place.map(String);
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) gather(item, [...place, index], isWords);
    } else if (isTable(value)) {
      const isOfWords = place.join() === "text" || place.at(-1) === "names";
      for (const [key, own] of Object.entries(value))
        gather(own, [...place, key], isOfWords || (place.length > 0 && WORDS.includes(key)));
    } else if (isWords && typeof value === "string" && value !== "" && section !== "look") {
      const key = String(place.findLast((it) => typeof it === "string"));
      passages.push({
        place,
        label: `${design.find(id)?.name ?? labelOf(section)}: ${labelOf(key).toLowerCase()}`,
        original: value,
      });
    }
  };
  gather(design.document ?? {}, [], false);
  // These go by their ids.
  for (const { section, id, name, series } of design.things) {
    const table = tableOf(design.at([section, id]));
    const isNamed = ["name", "names", "for", "hidden"].some((key) => key in table);
    if (!series && !isNamed)
      passages.push({ place: [section, id, "name"], label: `${name}: name`, original: name });
  }
  return passages;
}

export function wordsAt(document: Json | undefined, { place }: Passage): string {
  const found = place.reduce(
    (value, key) => (typeof key === "number" ? listOf(value)[key] : tableOf(value)[key]),
    document,
  );
  return typeof found === "string" ? found : "";
}

/** A list is written whole, with the game's own words for what is not translated yet. */
export function changeFor(
  design: Design,
  document: Json,
  passage: Passage,
  text: string,
): [Path, Json] {
  const end = passage.place.findIndex((key) => typeof key === "number");
  const path = passage.place.slice(0, end < 0 ? undefined : end).map(String);
  if (end < 0) return [path, text || null];
  const wordsOnly = (item: Json): Json =>
    isTable(item)
      ? Object.fromEntries(Object.entries(item).filter(([key]) => WORDS.includes(key)))
      : item;
  const old = listOf(valueAt(document, path));
  const items = listOf(design.at(path)).map((item, index) => old[index] ?? wordsOnly(item));
  const [index, key] = passage.place.slice(end) as [number, string?];
  const words = text || passage.original;
  return [path, items.with(index, key ? { ...(items[index] as Table), [key]: words } : words)];
}

/** Short, and enough to tell that a text has changed. */
export function fingerprint(text: string): string {
  return [...text]
    .reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 2_147_483_647, 7)
    .toString(36);
}
