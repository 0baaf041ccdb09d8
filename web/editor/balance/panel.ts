/** The box over the report in which the pacer and the tuner say what they do. */

import type { Change } from "../../generated/messages.ts";
import { button, make, part, prose } from "../dom.ts";
import { inWords } from "./changes.ts";

/** A longer table is folded, or it would push the report out of sight. */
const MOST_ROWS = 8;

export function show(heading: string, ...rest: HTMLElement[]): void {
  part("tuning").replaceChildren(make("h2", {}, ...prose(heading)), ...rest);
  part("tuning").scrollIntoView({ block: "nearest" });
}

export function actions(closing: string, close: () => void, ...others: HTMLElement[]): HTMLElement {
  return make("div", { className: "actions" }, ...others, button(closing, close));
}

export function paragraphs(lines: string[]): HTMLElement[] {
  return lines.map((line) => make("p", {}, ...prose(line)));
}

export function table(headings: [string, string, string], rows: Change[]): HTMLElement[] {
  const line = (tag: "th" | "td", cells: string[]): HTMLElement =>
    make("tr", {}, ...cells.map((text) => make(tag, {}, text)));
  const body = rows.map(({ name, before, after }) => line("td", [name, before, after]));
  return rows.length > 0 ? [make("table", {}, line("th", headings), ...body)] : [];
}

export function changesTable(headings: [string, string, string], rows: Change[]): HTMLElement[] {
  const whole = table(headings, rows.map(inWords));
  if (rows.length <= MOST_ROWS) return whole;
  return [make("details", {}, make("summary", {}, `All ${rows.length} changes`), ...whole)];
}
