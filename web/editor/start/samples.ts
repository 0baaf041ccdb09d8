import { builder } from "../engine/client.ts";
import { loadData } from "../engine/load.ts";
import type { Listed } from "../engine/protocol.ts";
import { type Contents, texts, toBytes, unpacked, withFiles } from "../project/contents.ts";
import { newLuck } from "../project/project.ts";

/** As xtask/src/editor/samples.rs writes it. */
export interface Card {
  name: string;
  group: "starter" | "game" | "recipe";
  title: string;
  about: string;
  background: string | null;
  accent: string | null;
  scene: string | null;
  picture: string | null;
  emoji: string | null;
}

/** A copy of a sample, with an id of its own. */
export async function copyOf({ name, group }: Card): Promise<Contents> {
  const sample =
    group === "starter" ? {} : await loadData<Record<string, string>>(`samples/${name}`);
  const { "": theme = null, ...others } = sample;
  const files: Listed = Object.entries(others).map(([path, text]) => [path, toBytes(text)]);
  const own = group === "starter" ? "my-game" : `my-${name}`;
  const copy = unpacked(
    await builder.ask("project.start", { name: own, theme, files, luck: newLuck() }),
  );
  // That line is for other editors, and would be the first thing that a newcomer reads.
  return withFiles(
    copy,
    texts(copy).map(([path, text]) => [path, text.replace(/^#:schema.*\n/, "")]),
  );
}
