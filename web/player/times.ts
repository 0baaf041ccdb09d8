/** Lengths of time in words, which the browser has for every language. */

/** Each unit, with its seconds. */
const UNITS = [
  ["year", 31_557_600],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
  ["second", 1],
] as const;

let language: string[] = [];
let relativeFormat: Intl.RelativeTimeFormat | undefined;

/** Also has the browser load the language's words, which takes a frame or so the first time. */
export function setLanguage(tag: string): void {
  try {
    language = Intl.getCanonicalLocales(tag);
  } catch {
    // The browser's own language will do for a tag that it refuses.
  }
  duration(0);
  relative(0);
}

/** In the largest unit of which there are at least one and a half. */
function inUnits(seconds: number): [number, (typeof UNITS)[number][0]] {
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size * 1.5) ?? UNITS[4];
  return [seconds / size, unit];
}

/** "in 5 min.", or for negative seconds "5 min. ago". */
export function relative(seconds: number): string {
  const [count, unit] = inUnits(seconds);
  relativeFormat ??= new Intl.RelativeTimeFormat(language, { style: "short" });
  return relativeFormat.format(Math.round(count) || -0, unit);
}

/** "2.5 hours". */
export function duration(seconds: number): string {
  const [count, unit] = inUnits(seconds);
  const maximumFractionDigits = count < 10 && unit !== "second" ? 1 : 0;
  return count.toLocaleString(language, {
    style: "unit",
    unit,
    unitDisplay: "long",
    maximumFractionDigits,
  });
}

/** "4:05" or "1:04:05". */
export function clock(seconds: number): string {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const padded = (part?: number): string => String(part).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}
