import { expect, test } from "@playwright/test";
import { readNumber } from "../../../web/editor/forms/numbers.ts";
import {
  readClause,
  readEffect,
  splitCondition,
  writeClause,
  writeEffect,
} from "../../../web/editor/forms/sentences.ts";

test("numbers are taken as people write them", () => {
  const english = {
    "1,000": 1000,
    "50%": 0.5,
    "2 million": 2e6,
    "1.5k": 1500,
    "1 000": 1000,
    "1,5": 1.5,
    "１２": 12,
    "1.125": 1.125,
    $5: 5,
    "5m": 5e6,
    "1e21": 1e21,
    "1 hour": "1h",
    "1h 30min": "90min",
    "half an hour": "30min",
    "2 weeks": "14d",
    "bee * 2": undefined,
    "2 bees": undefined,
    "1,00,0": undefined,
  };
  for (const [text, value] of Object.entries(english))
    expect(readNumber(text, false, "en"), text).toBe(value);
  expect(readNumber("5m", true, "en")).toBe("5min");
  expect(["1.000", "1,25", "1.15"].map((text) => readNumber(text, false, "de"))).toEqual([
    1000, 1.25, 1.15,
  ]);
  expect(() => readNumber("10.000", false, "en")).toThrow("Is that 10 or 10000?");
});

test("a sentence says just what its formula does", () => {
  for (const effect of [
    "bee.earns *= 1.15",
    "bee.cost *= 0.9",
    "click.earns += 1_000",
    "luck -= 2",
    "generators.earns *= 3",
    "nap.cooldown -= 5s",
  ]) {
    expect(writeEffect(readEffect(effect))).toBe(effect);
  }
  for (const clause of [
    "bee >= 25",
    "cups.lifetime >= 1_000",
    "time >= 5min",
    "sum(generators) >= 5",
    "bee < 2",
  ]) {
    expect(writeClause(readClause(clause))).toBe(clause);
  }
  for (const effect of ["bee.earns *= 1 + self", "bee.earns.gold *= 2", "bee.earns ^= 2"])
    expect(readEffect(effect)).toBeUndefined();
  for (const condition of ["a > 1", "a and b or c", "not a >= 2", "(a or b) and c"])
    expect(splitCondition(condition)).toBeUndefined();
});
