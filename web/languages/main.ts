/** Starts a game in the player's language. Only one with translations or plural forms has this script. */

import type { Config, TimeWords } from "../generated/config.ts";
import { find } from "../player/dom.ts";
import { Store } from "../player/saves/store.ts";
import { bestLanguage, ownName } from "./choose.ts";
import { type FormsByName, inflector } from "./plurals.ts";

/** As engine/site/src/languages.rs writes it. */
export interface Translation {
  page: string;
  config: Partial<Config>;
  timeWords: TimeWords;
  forms: FormsByName;
}

/** Each language, with its translation or the address of that. */
export type Translations = [string, Translation | string][];

const { Clicker } = window;
const root = document.documentElement;

async function load(source: Translation | string): Promise<Translation | undefined> {
  if (typeof source !== "string") return source;
  // A page that is opened from disk may run a script, but may fetch nothing.
  await new Promise((onload) => {
    document.head.append(
      Object.assign(document.createElement("script"), { src: source, onload, onerror: onload }),
    );
  });
  return Clicker.translation;
}

/** If it cannot be had, the game goes on in its own language. */
async function translatePage(source: Translation | string): Promise<Translation | undefined> {
  root.hidden = true;
  const translation = await load(source);
  if (document.readyState === "loading")
    await new Promise((done) => addEventListener("DOMContentLoaded", done));
  if (translation) {
    const page = new DOMParser().parseFromString(translation.page, "text/html");
    document.body.replaceChildren(
      ...page.body.childNodes,
      ...document.querySelectorAll("#clicker-preview"),
    );
    document.title = page.title;
    root.lang = page.documentElement.lang;
    root.dir = page.documentElement.dir;
    Clicker.timeWords = translation.timeWords;
  }
  root.hidden = false;
  return translation;
}

function offerLanguages(tags: string[], store: Store): void {
  const menu = find("language") as HTMLSelectElement | undefined;
  menu?.append(
    ...tags.map((lang) =>
      Object.assign(new Option(ownName(lang), lang, false, lang === root.lang), { lang }),
    ),
  );
  // Where nothing can be stored, a reload would lose the game.
  menu?.addEventListener("change", () => store.write("language", menu.value) && location.reload());
}

Clicker.speak = (forms, translations) => {
  const start = Clicker.start.bind(Clicker);
  const startIn = async (config: Config): NonNullable<typeof Clicker.player> => {
    const store = new Store(config.id);
    const tags = [config.language, ...translations.map(([tag]) => tag)];
    const language = tags.find((tag) => tag === store.read("language")) ?? bestLanguage(tags);
    const source = new Map(translations).get(language ?? "");
    const translation = await (source ? translatePage(source) : undefined);
    const own = { ...config, ...translation?.config };
    const named = translation?.forms ?? forms;
    if (Object.keys(named).length > 0)
      Clicker.inflect = inflector(own.language, Clicker.timeWords?.point ?? ".", named);
    start(own);
    const player = await Clicker.player;
    offerLanguages(tags, store);
    return player;
  };
  Clicker.start = (config) => {
    Clicker.player = startIn(config);
  };
};
