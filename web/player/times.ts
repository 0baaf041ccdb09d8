/** Lengths of time in the game's language: the browser's words if it has them, and else the theme's. */

import type { TimeWords } from "../generated/config.ts";

/** Each unit, with its seconds. */
const UNITS = [
  ["year", 31_557_600],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
  ["second", 1],
] as const;
const CENTURY = UNITS[0][1] * 100;
/** The core writes its numbers with 0 to 9. */
const DIGITS = { numberingSystem: "latn" };

type Unit = (typeof UNITS)[number][0];

let words: TimeWords;
let language: string | undefined;
let relativeFormat: Intl.RelativeTimeFormat | undefined;

/** Also has the browser load the language's words, which takes a frame or so the first time. */
export function setLanguage(tag: string, own: TimeWords): void {
  words = own;
  try {
    [language] = Intl.RelativeTimeFormat.supportedLocalesOf(tag);
  } catch {
    // A tag that the browser refuses is one that it lacks.
  }
  if (language)
    relativeFormat = new Intl.RelativeTimeFormat(language, { style: "short", ...DIGITS });
  duration(0);
  relative(0);
}

/** In the largest unit of which there are at least one and a half, or just one. */
function inUnits(seconds: number): [number, Unit] {
  const fits = (size: number): boolean => seconds >= size * 1.5 || seconds === size;
  const [unit, size] = UNITS.find(([, size]) => fits(size)) ?? UNITS[4];
  return [seconds / size, unit];
}

/** "in 5 min.", or for negative seconds "5 min. ago". */
export function relative(seconds: number): string {
  const [count, unit] = inUnits(Math.abs(seconds));
  const whole = Math.round(count);
  if (relativeFormat) return relativeFormat.format(seconds > 0 ? whole : -whole, unit);
  return words[seconds > 0 ? "in" : "ago"].replace("{time}", () => inOwnWords(whole, unit));
}

/** "2.5 hours", or "2.5 hr". */
export function duration(seconds: number, unitDisplay: "long" | "short" = "long"): string {
  if (seconds >= CENTURY) return words.century;
  const [exact, unit] = inUnits(seconds);
  const count = exact < 100 ? Number(exact.toPrecision(2)) : Math.round(exact);
  if (!language) return inOwnWords(count, unit);
  return count.toLocaleString(language, { style: "unit", unit, unitDisplay, ...DIGITS });
}

function inOwnWords(count: number, unit: Unit): string {
  return words[unit].replace("{count}", String(count).replace(".", words.point));
}

/** "4:05", "1:04:05", or "3.5 days". */
export function clock(seconds: number): string {
  if (seconds >= 2 * UNITS[1][1]) return duration(seconds, "short");
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const padded = (part?: number): string => String(part).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

/** Puts into words each number of milliseconds that the core has marked in a text. */
export function withTimes(text: string): string {
  const parts = text.split("\u0002");
  return parts
    .map((part, index) => (index % 2 ? duration(Number(part) / 1000, "short") : part))
    .join("");
}
