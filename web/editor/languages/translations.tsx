/** The table in which a game is translated. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { FormEdit, GameLanguage } from "../../generated/messages.ts";
import { reason } from "../dom.ts";
import { builder } from "../engine/client.ts";
import { useDesign } from "../forms/context.ts";
import { Entry, Menu, Press } from "../forms/parts.tsx";
import { type Json, listOf, type Path, valueAt } from "../forms/shapes.ts";
import { freePath, withFiles } from "../project/contents.ts";
import { FormsInput, languageName, languageOptions } from "./inputs.tsx";
import { changeFor, fingerprint, NOTES, type Passage, passagesOf, wordsAt } from "./passages.ts";

export function Translations({ open }: { open: () => void }): JSX.Element {
  const design = useDesign();
  const { project } = design;
  const [languages, setLanguages] = useState<GameLanguage[]>([]);
  const [refusal, setRefusal] = useState("");
  const [tag, setTag] = useState<string>();
  useEffect(() => {
    setRefusal("");
    builder
      .ask("form.languages", null, project.contents)
      .then(setLanguages, (error) => setRefusal(reason(error)));
  }, [design.basis]);
  const add = (tag: string): void => {
    const path = freePath(
      project.contents,
      project.contents.main.replace(/[^/]*$/, ""),
      `${tag}.toml`,
    );
    project.change(withFiles(project.contents, [[path, `[game]\nlanguage = "${tag}"\n`]]));
    design.put(
      ["game", "translations"],
      [...listOf(design.at(["game", "translations"])), path.replace(/.*\//, "")],
    );
    setTag(tag);
  };
  const chosen =
    languages.find((it) => it.tag === tag) ??
    languages.find((it) => it.phrases.length > 0) ??
    languages.at(-1);
  const missing = languageOptions(design.language.languages).filter(
    ([tag]) => !languages.some((it) => it.tag === tag),
  );
  return (
    <div class="form">
      <div class="heading">
        <Press class="plain back" label="Back to the list" onClick={() => open()}>
          ‹
        </Press>
        <h2 tabIndex={-1}>Translations</h2>
      </div>
      <p class="about">
        {refusal ||
          "Each player gets the language that their browser asks for, and can change it in the game's settings."}
      </p>
      <div class="sentence field">
        {languages.map((it) => (
          <button
            key={it.tag}
            type="button"
            aria-pressed={it === chosen}
            onClick={() => setTag(it.tag)}
          >
            {languageName(it.tag)}
          </button>
        ))}
        <Menu
          label="Add a language"
          value=""
          options={[["", "Add a language"], ...missing]}
          choose={add}
        />
      </div>
      {chosen && (
        <Passages key={chosen.tag} language={chosen} isOriginal={chosen === languages[0]} />
      )}
    </div>
  );
}

function Passages({
  language,
  isOriginal,
}: {
  language: GameLanguage;
  isOriginal: boolean;
}): JSX.Element {
  const design = useDesign();
  const document: Json = JSON.parse(language.document);
  // A phrase stays in the table once it has been translated.
  const [phrases] = useState(language.phrases);
  const own = isOriginal ? [] : passagesOf(design);
  const phrasesLeft = phrases.filter(
    ([key]) => !own.some(({ place }) => place.join() === `text,${key}`),
  );
  const passages = [
    ...own,
    ...phrasesLeft.map(
      ([key, original]): Passage => ({
        place: ["text", key],
        label: `Interface: ${key}`,
        original,
      }),
    ),
  ];
  const editOf = (path: Path, value: Json): FormEdit =>
    isOriginal
      ? { put: [path, JSON.stringify(value)] }
      : { translate: [language.file, path, JSON.stringify(value)] };
  const noteOf = ({ place }: Passage): Path =>
    [NOTES, ...place.slice(0, 2).map(String), place.slice(2).join(".")].filter(Boolean);
  const write = (passage: Passage, text: string): void => {
    const notes = isOriginal
      ? []
      : [editOf(noteOf(passage), text ? fingerprint(passage.original) : null)];
    design.edit([editOf(...changeFor(design, document, passage, text)), ...notes]);
  };
  const isStale = (passage: Passage): boolean =>
    (valueAt(document, noteOf(passage)) ?? fingerprint(passage.original)) !==
    fingerprint(passage.original);
  const hasForms = new Intl.PluralRules(language.tag).resolvedOptions().pluralCategories.length > 1;
  const draw = (passage: Passage): JSX.Element => {
    const { place, label, original } = passage;
    const text = wordsAt(document, passage);
    const forms = [...place.slice(0, 2).map(String), "forms"];
    return (
      <div key={place.join()} class="passage">
        <div>
          <p class="help">{label}</p>
          <p dir="auto">{original}</p>
        </div>
        <div>
          <Entry
            label={label}
            text={text}
            isLong={original.length > 30}
            commit={(text) => write(passage, text.trim())}
          />
          {isStale(passage) && (
            <p class="flag is-warning">
              The original has changed.{" "}
              <Press class="link" onClick={() => write(passage, text)}>
                It is still right
              </Press>
            </p>
          )}
          {hasForms &&
            place[2] === "name" &&
            ["currencies", "generators"].includes(String(place[0])) && (
              <details>
                <summary class="help">After a number</summary>
                <FormsInput
                  language={language.tag}
                  value={valueAt(document, forms)}
                  set={(value) => design.edit([editOf(forms, value ?? null)])}
                />
              </details>
            )}
        </div>
      </div>
    );
  };
  const done = passages.filter((it) => wordsAt(document, it) !== "").length;
  const stale = passages.filter(isStale).length;
  if (passages.length === 0)
    return <p>This is the game's own language, and Clicker has the interface in it.</p>;
  return (
    <>
      <p role="status">
        <b>
          {done} of {passages.length} are translated{stale > 0 && `, and ${stale} changed since`}.
        </b>{" "}
        Leave anything in braces as it is.
      </p>
      {passages.map(draw)}
    </>
  );
}
