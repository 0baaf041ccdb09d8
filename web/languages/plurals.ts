/** The form of a name that goes with a number. engine/page/src/language/plurals.rs marks the places. */

export type FormsByName = Record<string, Partial<Record<Intl.LDMLPluralRule, string>>>;

/** A number that is written with a suffix takes the form that this does. */
const LARGE = 1e6;

/** `point` is the language's mark before decimals. */
export function inflector(
  language: string,
  point: string,
  forms: FormsByName,
): (text: string) => string {
  const formOf = (figure: string, name: string): string => {
    const [whole = "", fraction = ""] = figure.split(point);
    const number = /\p{L}/u.test(figure)
      ? LARGE
      : Number(`${whole.replace(/\D/g, "")}.${fraction}`);
    const minimumFractionDigits = number === LARGE ? 0 : fraction.length;
    return forms[name]?.[rules(minimumFractionDigits).select(number)] ?? name;
  };
  const made: Intl.PluralRules[] = [];
  const rules = (minimumFractionDigits: number): Intl.PluralRules =>
    (made[minimumFractionDigits] ??= new Intl.PluralRules(language, { minimumFractionDigits }));
  return (text) => {
    const parts = text.split("\u0003");
    return parts
      .map((part, index) =>
        index % 3 === 2 ? formOf(parts[index - 1] ?? "", part) : index % 3 ? "" : part,
      )
      .join("");
  };
}
