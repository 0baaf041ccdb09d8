import { readFileSync } from "node:fs";

const blocks = readFileSync("docs/cookbook.md", "utf8").matchAll(/```toml\n(.*?)```/gs);

/** The cookbook's themes, by id. */
export const RECIPES = Object.fromEntries(
  [...blocks].map(([, theme]) => [theme.match(/id = "(.*?)"/)[1], theme]),
);

/** A big game of tests/browser/themes, and the script that takes it to its middle. */
export function bigGame(name) {
  const path = `tests/browser/themes/${name}`;
  return [`${path}.toml`, readFileSync(`${path}.play`, "utf8")];
}
