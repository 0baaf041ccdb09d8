/** Numbers and times as people write them, to and from what a theme holds. */

/** Not `navigator.language`, which on Linux can be "C", a tag that `Intl` refuses. */
const OWN_LOCALE = new Intl.NumberFormat().resolvedOptions().locale;
const SCALES: Record<string, number> = {
  "%": -2,
  k: 3,
  thousand: 3,
  m: 6,
  million: 6,
  b: 9,
  bn: 9,
  billion: 9,
  trillion: 12,
};
/** Each with its spellings and its seconds, from the largest. */
const UNITS: [unit: string, word: string, spelt: RegExp, seconds: number][] = [
  ["", "week", /^(w|weeks?)$/, 604_800],
  ["d", "day", /^(d|days?)$/, 86_400],
  ["h", "hour", /^(h|hrs?|hours?)$/, 3_600],
  ["min", "minute", /^(m|mins?|minutes?)$/, 60],
  ["s", "second", /^(s|secs?|seconds?)$/, 1],
  ["ms", "millisecond", /^(ms|milliseconds?)$/, 0.001],
];

function decimalSign(locale: string): string {
  return (1.5).toLocaleString(locale, { numberingSystem: "latn" }).charAt(1);
}

/** Throws a sentence if it could mean two numbers. */
function digits(text: string, locale: string): number | undefined {
  const plain = text.replace(/(?<=\d)[\s_'’](?=\d{3})/g, "").replace("−", "-");
  const [decimal, group] = decimalSign(locale) === "," ? [",", "."] : [".", ","];
  const grouped = (sign: string): RegExp =>
    new RegExp(`^-?[1-9]\\d{0,2}([${sign}]\\d{3})+([^\\d]\\d+)?$`);
  if (new RegExp(`^[1-9]\\d{0,2}[${decimal}]000$`).test(plain)) {
    const whole = plain.slice(0, -4);
    throw new Error(`Is that ${whole} or ${whole}000? Write one of those.`);
  }
  const isTwice = plain.split(decimal).length > 2 && grouped(decimal).test(plain);
  const sign = isTwice ? decimal : group;
  const bare = (grouped(sign).test(plain) ? plain.replaceAll(sign, "") : plain).replace(",", ".");
  return /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(bare) ? Number(bare) : undefined;
}

/** Without the noise of binary fractions. */
export function tidy(value: number): number {
  return Number(value.toPrecision(14));
}

/** "1 hour 30 minutes" or "a week", in seconds. */
export function readSeconds(text: string, locale = OWN_LOCALE): number | undefined {
  const plain = text
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/^half an? /, "0.5 ")
    .replace(/^(an?|one) /, "1 ");
  const parts = [...plain.matchAll(/([\d.,]+)\s*([a-z]+)(?:,? and |,? |$|(?=\d))/gy)];
  let seconds = 0;
  for (const [, count = "", word = ""] of parts) {
    seconds +=
      (digits(count, locale) ?? Number.NaN) *
      (UNITS.find((it) => it[2].test(word))?.[3] ?? Number.NaN);
  }
  const isWhole = parts.length > 0 && parts.map(([part]) => part).join("") === plain;
  return isWhole && Number.isFinite(seconds) ? tidy(seconds) : undefined;
}

function unitFor(seconds: number, units: typeof UNITS): (typeof UNITS)[0] {
  return (
    units.find(([, , , size]) => seconds >= size && tidy(seconds / size) % 1 === 0) ?? [
      "s",
      "second",
      /s/,
      1,
    ]
  );
}

export function showSeconds(seconds: number): string {
  const [, word, , size] = unitFor(seconds, UNITS);
  return `${showNumber(tidy(seconds / size))} ${word}${seconds === size ? "" : "s"}`;
}

/** A number, a time as a formula spells it, or `undefined` for anything else. `5m` depends on `isTime`. */
export function readNumber(
  text: string,
  isTime = false,
  locale = OWN_LOCALE,
): number | string | undefined {
  const plain = text.normalize("NFKC").trim().toLowerCase();
  const [, count = "", word = ""] = /^[$€£x×]?\s*(.*?)\s*([a-z]*|%)$/s.exec(plain) ?? [];
  const amount = digits(count, locale);
  const power = word === "" ? 0 : SCALES[word];
  if (amount !== undefined && power !== undefined && !(isTime && word === "m")) {
    return Number.isFinite(amount) ? tidy(amount * 10 ** power) : undefined;
  }
  const seconds = readSeconds(plain, locale);
  if (seconds === undefined) return undefined;
  const [unit, , , size] = unitFor(seconds, UNITS.slice(1));
  return `${tidy(seconds / size)}${unit}`;
}

/** What a formula's own number or time comes to, as `readNumber` would give it. */
export function literal(formula: string): number | string | undefined {
  if (/^\d[\d_]*(\.\d+)?(ms|s|min|h|d)$/.test(formula)) return formula;
  const value = /^-?\d[\d_]*(\.\d+)?(e[-+]?\d+)?$/.test(formula)
    ? Number(formula.replaceAll("_", ""))
    : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

/** As a formula spells it. */
export function spelt(value: number | string): string {
  if (typeof value === "string") return value;
  if (Math.abs(value) >= 1e15) return value.toExponential().replace("+", "");
  return value.toLocaleString("en", { maximumFractionDigits: 20 }).replaceAll(",", "_");
}

/** A formula stays as it is. */
export function showNumber(value: number | string): string {
  if (typeof value === "string") {
    const seconds =
      typeof literal(value) === "string" ? readSeconds(value.replaceAll("_", ""), "en") : undefined;
    return seconds === undefined ? value : showSeconds(seconds);
  }
  if (Math.abs(value) >= 1e15) return spelt(value);
  return value.toLocaleString(OWN_LOCALE, {
    maximumFractionDigits: 20,
    numberingSystem: "latn",
  });
}
