/** Emoji by word, from CLDR's names for them. */

import { loadData } from "../engine/load.ts";
import { library } from "./library.ts";

export interface Emoji {
  sign: string;
  /** Its name first. */
  words: string[];
}

const loaded = new Map<string, Promise<[string, string][]>>();

/** With its words in the game's language, the browser's and English. */
export async function allEmoji(gameLanguage = ""): Promise<Emoji[]> {
  const tags = [gameLanguage, navigator.language, "en"].map((tag) => tag.split("-")[0] ?? "");
  const languages = [...new Set(tags)].filter((tag) => library.emojiLanguages.includes(tag));
  for (const language of languages) {
    if (!loaded.has(language)) loaded.set(language, loadData(`emoji/${language}`));
  }
  return (await Promise.all(languages.map((language) => loaded.get(language) ?? [])))
    .flat()
    .filter(([sign]) => /^\p{Extended_Pictographic}$/u.test(sign) && !isTooNew(sign))
    .map(([sign, words]) => ({
      // CLDR leaves out the mark that asks for colour.
      sign: /\p{Emoji_Presentation}/u.test(sign) ? sign : `${sign}\ufe0f`,
      words: words.split("|").map(plain),
    }));
}

/** Of Unicode 15.1 and later, which many players' phones would show as a box. */
function isTooNew(sign: string): boolean {
  return /[\u{1f6d8}\u{1f6d9}\u{1fa89}-\u{1fa8f}\u{1fabe}\u{1fac6}-\u{1facd}\u{1fadc}-\u{1fadf}\u{1fae9}-\u{1faef}\u{1faf9}-\u{1faff}]/u.test(
    sign,
  );
}

function plain(text: string): string {
  return text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
}

/** Those of plurals. A short word takes fewer, or "moon" would be many a "moo". */
function endingsOf(word: string): RegExp {
  return word.length > 3 ? /^(e?s|e?n|[aeiyиы])$/ : /^(e?s|[иы])$/;
}

/** How well one word fits. It may be the plural of the emoji's word. */
function fit({ words }: Emoji, word: string, asked: string[]): number {
  const isLike = (own: string): boolean =>
    own === word ||
    (word.startsWith(own) && endingsOf(own).test(word.slice(own.length)) && own.length > 2);
  const [name = ""] = words;
  if (isLike(name)) return name === word ? 10 : 9;
  const parts = name.split(" ");
  if (parts.some(isLike)) {
    // A steam engine is no fire engine, though any tree will do for Tree.
    const isAnotherKind = asked.length > 1 && !parts.every((it) => asked.includes(it));
    return (isAnotherKind ? 4.3 : 7) - Math.min(1, words.length / 20);
  }
  if (words.some(isLike))
    return (name.includes(word.replace(/s$/, "")) ? 6 : 4) - Math.min(1, words.length / 20);
  return words.some((own) => own.startsWith(word)) ? 1 : 0;
}

/** The best first. A name's last word counts for most, as in Worker Bee. */
export function searchEmoji(all: Emoji[], text: string, least = 0.5): string[] {
  const parts = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(plain(text))];
  const words = parts.filter(
    ({ isWordLike, segment }) => isWordLike && !/^(the|of|and|a|an|in|on|new)$/.test(segment),
  );
  const asked = words.map(({ segment }) => segment);
  const scored = all.map((emoji) => {
    const fits = asked.map(
      (word, index) => fit(emoji, word, asked) * (index === asked.length - 1 ? 1.6 : 1),
    );
    return { sign: emoji.sign, score: fits.reduce((sum, fit) => sum + fit, 0) };
  });
  const found = scored.filter(({ score }) => score >= least).sort((a, b) => b.score - a.score);
  return [...new Set(found.map(({ sign }) => sign))];
}

/** One that fits a name well, and that is not taken if that can be helped. */
export function suggestEmoji(all: Emoji[], name: string, taken: string[]): string | undefined {
  const found = searchEmoji(all, name, 2.5);
  return found.slice(0, 4).find((sign) => !taken.includes(sign)) ?? found[0];
}
