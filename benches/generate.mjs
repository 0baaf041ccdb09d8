// Large themes, of the usual shape.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./harness.mjs";

/**
 * Of each ten things, four are generators in a tag of their own, four are upgrades for them, for
 * the tag and for all generators, and two are milestones. Gives the file.
 */
export function generateTheme(things) {
  const lines = ['[game]\nid = "large"\n[currencies.coins]'];
  for (let set = 0; set < things / 10; set++) {
    const targets = [`g${set}_0`, `g${set}_1`, `set${set}`, "generators"];
    for (const [place, target] of targets.entries()) {
      const [id, rank] = [`${set}_${place}`, set * 4 + place + 1];
      lines.push(
        `[generators.g${id}]\nicon = "🏭"\ndescription = "Works."\ntags = "set${set}"`,
        `cost = ${10 * rank ** 2}\nearns = ${rank}`,
        `[upgrades.u${id}]\ncost = ${500 * rank ** 2}\nunlock = "g${id} >= 5"`,
        `effect = "${target}.earns *= ${target === "generators" ? 1.01 : 2}"`,
      );
    }
    lines.push(
      `[milestones.m${set}_0]\nwhen = "coins.lifetime >= ${1000 * (set + 1) ** 4}"`,
      `[milestones.m${set}_1]\nwhen = "sum(set${set}) >= 30"`,
    );
  }
  const path = join(scratch, `large${things}.toml`);
  writeFileSync(path, lines.join("\n"));
  return path;
}
