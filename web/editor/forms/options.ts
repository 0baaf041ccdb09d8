/** What the menus of a form offer, by the names that the author knows. */

import type { Design, Thing } from "./design.ts";
import type { Option } from "./parts.tsx";
import { labelOf, listOf, words } from "./shapes.ts";

const MOST_OFFERS = 6;

export function thingOptions(things: Thing[]): Option[] {
  return things.map(({ id, name, section }) => [id, name, labelOf(section)]);
}

/** Sections and tags, with the section of their first member. */
export function groups(design: Design): Map<string, string> {
  const all = new Map<string, string>();
  for (const { section, id } of design.things) {
    if (design.language.sections.some(({ name }) => name === section)) all.set(section, section);
    for (const tag of listOf(design.at([section, id, "tags"]))) {
      if (!all.has(String(tag))) all.set(String(tag), section);
    }
  }
  return all;
}

export function groupOptions(design: Design): Option[] {
  return [...groups(design).keys()].map((group) => [
    group,
    `All ${words(group).toLowerCase()}`,
    "Groups",
  ]);
}

/** The properties of a subject that an effect can change. */
export function targetsOf(design: Design, subject: string): string[] {
  if (subject === "click") return ["earns"];
  if (subject === "offline") return ["limit", "rate"];
  const thing = design.find(subject);
  const section = thing?.section ?? groups(design).get(subject);
  if (section === "values") return [""];
  const properties =
    design.language.sections.find(({ name }) => name === section)?.properties ?? [];
  const names = properties.filter(({ isTarget }) => isTarget).map(({ name }) => name);
  const isWritten = (key: string): boolean =>
    design.at([section ?? "", thing?.series ?? subject, key]) !== undefined;
  const usable = names.filter(
    (name) => name === "gain" || (thing ? isWritten(name) : ["earns", "cost"].includes(name)),
  );
  return usable.sort((a, b) => rank(a) - rank(b));
}

function rank(property: string): number {
  return ["earns", "gain", "gives"].includes(property) ? 0 : 1;
}

/** Completions for the word that ends `before`. */
export function offers(design: Design, before: string): [string, string][] {
  const [, word = "", dot, start = ""] =
    /(?<![\w.]|\d\s)([a-z_]\w*)(\.(\w*))?$/i.exec(before) ?? [];
  if (!word) return [];
  if (dot) {
    const section = design.find(word)?.section ?? groups(design).get(word);
    const properties =
      design.language.sections.find(({ name }) => name === section)?.properties ?? [];
    const fitting = properties.filter(({ name }) => name.startsWith(start) && name !== start);
    return fitting.slice(0, MOST_OFFERS).map(({ name, help }) => [help, `${word}.${name}`]);
  }
  const all: [string, string][] = [
    ...design.things.map(({ id, name }): [string, string] => [name, id]),
    ...groupOptions(design).map(([id, name]): [string, string] => [name, id]),
    ...design.language.functions.map(([name]): [string, string] => ["", `${name}(`]),
  ];
  const typed = word.toLowerCase();
  const fits = ([name, id]: [string, string]): boolean =>
    id !== word && (id.startsWith(typed) || name.toLowerCase().includes(typed));
  return all.filter(fits).slice(0, MOST_OFFERS);
}
