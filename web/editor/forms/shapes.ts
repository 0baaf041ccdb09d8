/** The theme's schema, and what forms call its keys. A key that is not named here still gets a field. */

export type Json = null | boolean | number | string | Json[] | Table;
export type Table = { [key: string]: Json };
export type Path = string[];

export interface Shape {
  type?: string | string[];
  description?: string;
  enum?: string[];
  examples?: Json[];
  required?: string[];
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  items?: Shape;
  "x-holds"?: "formula" | "text" | "name" | "tag";
  "x-keys"?: "name" | "formula" | "path";
  "x-input"?: "effect" | "condition" | "colour";
}

const LABELS: Record<string, string> = {
  after: "Needs all of",
  after_any: "Needs one of",
  auto_buy: "Buys itself",
  auto_use: "Uses itself",
  balance: "Pacing rules",
  check: "Warnings",
  click: "Main button",
  cost: "Price",
  css: "Stylesheet",
  each: "Effect of each one",
  ending: "Ends the game",
  excludes: "Rules out",
  extends: "Other files",
  for: "A copy for each of",
  forms: "After a number",
  game: "Title and language",
  growth: "Price grows by",
  icon: "Picture",
  offline: "Time away",
  one_of: "By luck, one of",
  requires: "Can be had",
  resets: "Prestige",
  says: "In your own words",
  unlock: "Appears",
  was: "Former ids",
  when: "Comes",
};

const NOUNS: Record<string, string> = {
  currencies: "currency",
  resets: "prestige",
  story: "passage",
};

/** The keys that a form shows first, even when they are empty. */
const COMMON: Record<string, string> = {
  game: "title description author language",
  look: "skin scene accent background font",
  click: "name icon earns",
  sounds: "click generator upgrade milestone music",
  offline: "limit rate",
  currencies: "name icon forms description",
  generators: "name icon description cost earns unlock",
  upgrades: "name icon description effect cost unlock",
  milestones: "name icon when message ending",
  actions: "name icon description gives cost cooldown",
  boosts: "name icon effect lasts",
  events: "name icon every gives",
  resets: "name icon description gives requires clears",
  challenges: "name icon description effect goal reward",
  story: "name when text choices",
  fights: "name icon hurt_by health gives foes boss",
  slots: "name holds size",
  choices: "name text gives",
  values: "name value",
  tabs: "name icon show",
};

export function words(key: string): string {
  return key.replace(/_/g, " ").replace(/^./, (first) => first.toUpperCase());
}

export function labelOf(key: string): string {
  return LABELS[key] ?? words(key);
}

/** What one thing of a section is called. */
export function nounOf(section: string): string {
  return NOUNS[section] ?? section.replace(/s$/, "");
}

export function commonKeys(section: string, shape: Shape): string[] {
  const all = Object.keys(shape.properties ?? {});
  const common = COMMON[section]?.split(" ") ?? all.slice(0, 5);
  return common.filter((key) => all.includes(key));
}

export function takes({ type }: Shape, kind: string): boolean {
  return [type].flat().includes(kind);
}

/** The shape of each entry of a table whose keys are the author's. */
export function entryShape({ additionalProperties }: Shape): Shape | undefined {
  return typeof additionalProperties === "object" ? additionalProperties : undefined;
}

export function isTable(value: Json | undefined): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function tableOf(value: Json | undefined): Table {
  return isTable(value) ? value : {};
}

export function listOf(value: Json | undefined): Json[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce<Json | undefined>((table, key) => tableOf(table)[key], root);
}

/** `undefined` takes the key out. */
export function withKey(table: Table, key: string, value: Json | undefined): Table {
  if (value !== undefined) return { ...table, [key]: value };
  return Object.fromEntries(Object.entries(table).filter(([other]) => other !== key));
}

export function withPath(table: Table, [key = "", ...rest]: Path, value: Json | undefined): Table {
  return withKey(table, key, rest.length > 0 ? withPath(tableOf(table[key]), rest, value) : value);
}

/** A value that is right as it is, to start from. */
export function starterOf(shape: Shape): Json {
  if (shape.properties && !takes(shape, "string")) {
    const needed = shape.required ?? [];
    const first = (key: string): Json => starterOf(shape.properties?.[key] ?? {});
    return Object.fromEntries(needed.map((key) => [key, first(key)]));
  }
  if (shape["x-input"] === "condition") return true;
  return shape.examples?.[0] ?? shape.enum?.[0] ?? (takes(shape, "number") ? 1 : "");
}
