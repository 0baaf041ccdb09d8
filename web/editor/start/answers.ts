/** What the questions of a new game are answered with, and the project that is made of that. */

import type { FormEdit, Row } from "../../generated/messages.ts";
import { allEmoji, suggestEmoji } from "../choose/emoji.ts";
import { skinEdits } from "../choose/skins.tsx";
import { builder } from "../engine/client.ts";
import { type Contents, unpacked, withFiles } from "../project/contents.ts";
import { newLuck } from "../project/project.ts";

export interface Answers {
  title: string;
  description: string;
  language: string;
  currency: string;
  verb: string;
  generators: string;
  upgrades: string;
  /** Those that the author has chosen, by the name that each is for. */
  pictures: Record<string, string>;
  length: string;
  visits: number;
  skin: string;
  scene: string;
}

export const UNANSWERED: Answers = {
  title: "",
  description: "",
  language: "en",
  currency: "",
  verb: "",
  generators: "",
  upgrades: "",
  pictures: {},
  length: "30 minutes",
  visits: 3,
  skin: "glossy",
  scene: "",
};

const GENERATORS = "Helper\nStall\nShop\nFactory\nBank\nRocket";
const SPARE_PICTURES = {
  generator: ["🔧", "📦", "⚙️", "🏠", "🚚", "🏭", "🏰", "🌍"],
  upgrade: ["⭐", "💡", "✨", "🎯", "🔥"],
  milestone: ["🏆"],
};

export interface Listing {
  currency: Row;
  rows: Row[];
  notes: string[];
}

/** The things, each with a picture. */
export async function listingOf(answers: Answers): Promise<Listing> {
  const [rows, notes] = await builder.ask("form.rows", answers.generators.trim() || GENERATORS);
  const [upgrades, more] = await builder.ask("form.rows", answers.upgrades);
  const [coins] = await builder.ask("form.coins", answers.language);
  const currency: Row = {
    name: answers.currency.trim() || coins,
    kind: "generator",
    description: "",
    icon: "",
  };
  const all = [
    ...dealt(
      rows,
      upgrades.map((row): Row => ({ ...row, kind: "upgrade" })),
    ),
  ];
  const emoji = await allEmoji(answers.language).catch(() => []);
  const taken: string[] = [];
  for (const [index, row] of [currency, ...all].entries()) {
    const spares = index === 0 ? ["🪙"] : SPARE_PICTURES[row.kind];
    const spare = spares.find((it) => !taken.includes(it)) ?? spares[index % spares.length] ?? "";
    // A file that a spreadsheet names is not here.
    const written = row.icon.includes(".") ? "" : row.icon;
    row.icon =
      answers.pictures[row.name] ?? (written || (suggestEmoji(emoji, row.name, taken) ?? spare));
    taken.push(row.icon);
  }
  return { currency, rows: all, notes: [...notes, ...more] };
}

/** The upgrades spread evenly after the generators, since each improves the one before it. */
function dealt(generators: Row[], upgrades: Row[]): Row[] {
  const turnOf = (index: number): number =>
    Math.floor((index * generators.length) / upgrades.length);
  return generators.flatMap((row, turn) => [
    row,
    ...upgrades.filter((_, index) => turnOf(index) === turn),
  ]);
}

/** It plays, but is not paced yet. One that is `toLookAt` has a few things, with likely prices. */
export async function draftOf(answers: Answers, toLookAt = false): Promise<Contents> {
  const { currency, rows: all } = await listingOf(answers);
  const rows = toLookAt ? all.filter(({ kind }) => kind === "generator").slice(0, 5) : all;
  const [, coin] = await builder.ask("form.coins", answers.language);
  const title = answers.title.trim() || "My Game";
  const draft = unpacked(await builder.ask("project.from_list", { title, rows, luck: newLuck() }));
  const put = (path: string, text: string): FormEdit => ({
    put: [path.split("."), JSON.stringify(text.trim() || null)],
  });
  const edits: FormEdit[] = [
    put("game.title", title),
    put("game.description", answers.description),
    put("game.language", answers.language === "en" ? "" : answers.language),
    put("click.name", answers.verb),
    put("look.scene", answers.scene),
    put("currencies.coins.icon", currency.icon),
    put("currencies.coins.singular", answers.currency.trim() ? "" : coin),
    { name: ["currencies", "coins", currency.name] },
    ...skinEdits(answers.skin),
  ];
  if (toLookAt) edits.push(...(await likelyNumbers(draft)));
  return withFiles(
    draft,
    (await builder.ask("form.edit", { edits, isPublished: false }, draft)).files,
  );
}

async function likelyNumbers(draft: Contents): Promise<FormEdit[]> {
  const { names } = await builder.ask("form.read", false, draft);
  return names.slice(1).flatMap(([id], index) =>
    Object.entries({
      cost: 10 * 8 ** index,
      earns: 4 ** index,
      start: Math.max(0, 3 - index),
    }).map(([key, value]): FormEdit => ({ set: [["generators", id, key], String(value)] })),
  );
}
