/** A change to a theme's text, in the words and numbers of the forms. */

import type { Change } from "../../generated/messages.ts";
import { showNumber } from "../forms/numbers.ts";
import { labelOf } from "../forms/shapes.ts";

const NUMBER = String.raw`\d[\d_]*(?:\.\d+)?(?:e\d+)?`;
/** A number alone, or the one that ends a condition such as `"cups.lifetime >= 1_700"`. */
const MOVABLE = new RegExp(`^(?:(${NUMBER})|"[^<>=]*>= *(${NUMBER})")$`);

/** `written` is TOML. */
export function showValue(written: string): string {
  const [, alone, threshold] = MOVABLE.exec(written) ?? [];
  const number = alone ?? threshold;
  if (number !== undefined) return showNumber(Number(number.replaceAll("_", "")));
  const ranksOrTimes = written
    .replace(/^\{ at = \[(.*)\] \}$/, "at $1")
    .replace(/^\[(.*), (.*)\]$/, "$1 to $2");
  return ranksOrTimes.replaceAll('"', "");
}

/** Its name is a thing's and a path, as in "Stand: cost.cups", or a path alone. */
export function inWords({ name, before, after }: Change): Change {
  const [, thing = "", path = ""] = /^(.*: )?(.*)$/.exec(name) ?? [];
  const keys = path.split(".").map(labelOf).join(", ");
  return { name: thing + keys, before: showValue(before), after: showValue(after) };
}
