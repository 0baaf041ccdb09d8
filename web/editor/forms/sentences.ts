/** The effects and conditions that a sentence can say. Any other stays a formula. */

import { literal, spelt, tidy } from "./numbers.ts";

export const MANNERS = ["% more", "times as much", "more", "% less", "less"] as const;
export type Manner = (typeof MANNERS)[number];

export interface Effect {
  subject: string;
  /** Empty for a value. */
  property: string;
  amount: number | string;
  manner: Manner;
}

export const VERBS: Record<string, string> = {
  "": "is",
  cap: "can be stored",
  cooldown: "rests",
  cost: "costs",
  cycle: "takes",
  every: "keeps away",
  gain: "comes in",
  limit: "allows",
  rate: "pays",
};

export function readEffect(formula: string): Effect | undefined {
  const [, subject, property = "", sign, rest = ""] =
    /^\s*(\w+)(?:\.(\w+))?\s*([-+*])=\s*(\S+)\s*$/.exec(formula) ?? [];
  const amount = literal(rest);
  if (subject === undefined || amount === undefined) return undefined;
  const effect = { subject, property, amount };
  if (sign !== "*") return { ...effect, manner: sign === "+" ? "more" : "less" };
  if (typeof amount === "string") return undefined;
  if (amount >= 2 || amount <= 0) return { ...effect, manner: "times as much" };
  const percent = Number((Math.abs(amount - 1) * 100).toFixed(10));
  return { ...effect, amount: percent, manner: amount < 1 ? "% less" : "% more" };
}

export function writeEffect({ subject, property, amount, manner }: Effect): string {
  const share = Number(amount) / 100 || 0;
  const change = {
    "% more": `*= ${spelt(tidy(1 + share))}`,
    "times as much": `*= ${spelt(amount)}`,
    more: `+= ${spelt(amount)}`,
    "% less": `*= ${spelt(Math.max(0, tidy(1 - share)))}`,
    less: `-= ${spelt(amount)}`,
  }[manner];
  return `${subject}${property && `.${property}`} ${change}`;
}

export interface Clause {
  test: Test;
  amount: number | string;
  /** An id, `sum(GROUP)`, or empty for a test that has none. */
  subject: string;
}

/** Each test's formula, with `@` for its subject. */
export const TESTS = {
  has: "@ >=",
  "has fewer than": "@ <",
  "has earned in all": "@.lifetime >=",
  "has earned this run": "@.earned >=",
  "earns each second": "@.rate >=",
  "has clicked": "clicks >=",
  "has played for": "time >=",
} as const;
export type Test = keyof typeof TESTS;

export function readClause(formula: string): Clause | undefined {
  const [, not, alone] = /^(not )?([a-z_]\w*)$/i.exec(formula) ?? [];
  if (alone) return { test: not ? "has fewer than" : "has", amount: 1, subject: alone };
  const [, subject = "", property = "", sign, rest = ""] =
    /^(\w+|sum\(\w+\))(\.\w+)?\s*(>=|<)\s*(\S+)$/.exec(formula) ?? [];
  const amount = literal(rest);
  const tests = Object.keys(TESTS) as Test[];
  const own = tests.find((test) => TESTS[test] === `${subject}${property} ${sign}`);
  const test = own ?? tests.find((test) => TESTS[test] === `@${property} ${sign}`);
  return test && amount !== undefined ? { test, amount, subject: own ? "" : subject } : undefined;
}

export function writeClause({ test, amount, subject }: Clause): string {
  return `${TESTS[test].replace("@", subject)} ${spelt(amount)}`;
}

/** Its clauses as they are written, and the word between them. */
export function splitCondition(
  formula: string,
): { clauses: string[]; joint: "and" | "or" } | undefined {
  const joint = /\sor\s/.test(formula) ? "or" : "and";
  const clauses = formula.trim().split(new RegExp(`\\s+${joint}\\s+`));
  return clauses.every(readClause) ? { clauses, joint } : undefined;
}
