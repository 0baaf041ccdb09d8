/** The steps of making a new game. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Row } from "../../generated/messages.ts";
import { DAY } from "../balance/pace.ts";
import { library, PREFIX } from "../choose/library.ts";
import { pickPicture } from "../choose/picker.tsx";
import { Picture } from "../choose/picture.tsx";
import { Skins } from "../choose/skins.tsx";
import { orTell, reason } from "../dom.ts";
import { builder } from "../engine/client.ts";
import { readSeconds } from "../forms/numbers.ts";
import { Menu, Press, Prose } from "../forms/parts.tsx";
import { words } from "../forms/shapes.ts";
import { languageOptions } from "../languages/inputs.tsx";
import type { Contents } from "../project/contents.ts";
import { type Answers, draftOf, type Listing, listingOf } from "./answers.ts";
import { textOf } from "./opening.ts";

export interface StepProps {
  answers: Answers;
  change: (part: Partial<Answers>) => void;
}

type TextKey = "title" | "description" | "currency" | "verb" | "generators" | "upgrades" | "length";

const LENGTHS = ["10 minutes", "30 minutes", "1 hour", "2 hours", "3 days", "1 week"];

function Ask({
  answers,
  change,
  name,
  label,
  example,
  rows,
}: StepProps & { name: TextKey; label: string; example: string; rows?: number }): JSX.Element {
  const Tag = rows ? "textarea" : "input";
  return (
    <label for={`ask-${name}`}>
      {label}
      <Tag
        id={`ask-${name}`}
        dir="auto"
        rows={rows}
        value={answers[name]}
        placeholder={example}
        autocomplete="off"
        onInput={(event: Event) => change({ [name]: (event.target as HTMLInputElement).value })}
      />
    </label>
  );
}

function useListing(answers: Answers): Listing | string | undefined {
  const [listing, setListing] = useState<Listing | string>();
  useEffect(() => {
    const pause = setTimeout(() => listingOf(answers).catch(reason).then(setListing), 150);
    return () => clearTimeout(pause);
  }, [answers]);
  return listing;
}

function Pictured({ answers, change, row }: StepProps & { row: Row }): JSX.Element {
  const choose = (picture = ""): void =>
    change({ pictures: { ...answers.pictures, [row.name]: picture } });
  return (
    <Press
      class="chosen"
      label={`Change the picture of ${row.name}`}
      onClick={() =>
        pickPicture({ shelf: "pictures", name: row.name, language: answers.language, choose })
      }
    >
      <Picture icon={row.icon} />
      <span dir="auto">{row.name}</span>
    </Press>
  );
}

function Subject(props: StepProps): JSX.Element {
  const [ready, setReady] = useState(["en"]);
  useEffect(
    () => void orTell(async () => setReady((await builder.ask("form.language", null)).languages))(),
    [],
  );
  return (
    <>
      <Ask {...props} name="title" label="Its title" example="Hive Minded" />
      <Ask
        {...props}
        name="description"
        label="One sentence about it"
        example="Make honey. Argue about it on Thursdays."
      />
      <div class="sentence field">
        Its language
        <Menu
          label="Its language"
          value={props.answers.language}
          options={languageOptions(ready)}
          choose={(language) => props.change({ language })}
        />
      </div>
    </>
  );
}

function Earnings(props: StepProps): JSX.Element {
  const listing = useListing(props.answers);
  return (
    <>
      <Ask {...props} name="currency" label="What they earn" example="Jars of Honey" />
      <Ask {...props} name="verb" label="The word on the big button" example="Buzz" />
      {typeof listing === "object" && (
        <div class="actions">
          <Pictured {...props} row={listing.currency} />
          <span class="help">Press to change the picture.</span>
        </div>
      )}
    </>
  );
}

function Things(props: StepProps): JSX.Element {
  const listing = useListing(props.answers);
  const open = (file?: File): unknown =>
    file && orTell(async () => props.change({ generators: await textOf(file) }))();
  return (
    <>
      <div class="pair">
        <Ask
          {...props}
          name="generators"
          rows={6}
          label="Things that earn, from small to grand"
          example={"Worker Bee\nGarden Hive\nHeather Moor\nHoney Factory"}
        />
        <Ask
          {...props}
          name="upgrades"
          rows={6}
          label="Improvements, if you have any"
          example={"Smoker\nWildflowers\nA New Queen"}
        />
      </div>
      <div class="actions">
        <span class="help">One on each line, or paste from a spreadsheet.</span>
        <label class="upload">
          Open a CSV file
          <input
            type="file"
            accept=".csv,.tsv,.txt"
            onChange={({ currentTarget }) => open(currentTarget.files?.[0])}
          />
        </label>
      </div>
      {typeof listing === "string" && (
        <p class="refusal" role="alert">
          <Prose text={words(listing)} />
        </p>
      )}
      {typeof listing === "object" && props.answers.generators.trim() !== "" && (
        <>
          <p class="help">
            Press one to change its picture. <Prose text={listing.notes.join(" ")} />
          </p>
          <div class="actions">
            {listing.rows.map((row, index) => (
              <Pictured key={index} {...props} row={row} />
            ))}
          </div>
        </>
      )}
    </>
  );
}

function Length(props: StepProps): JSX.Element {
  const { answers, change } = props;
  return (
    <>
      <div class="actions">
        {LENGTHS.map((length) => (
          <button
            key={length}
            type="button"
            aria-pressed={answers.length === length}
            onClick={() => change({ length })}
          >
            {length}
          </button>
        ))}
      </div>
      <Ask {...props} name="length" label="Or any length" example="45 minutes" />
      {(readSeconds(answers.length) ?? 0) < DAY ? (
        <p class="help">People play this at one sitting.</p>
      ) : (
        <fieldset class="field">
          <legend>How often do people look in each day?</legend>
          <div class="actions">
            {[1, 2, 3, 4, 5].map((visits) => (
              <button
                key={visits}
                type="button"
                aria-pressed={answers.visits === visits}
                onClick={() => change({ visits })}
              >
                {["Once", "Twice"][visits - 1] ?? `${visits} times`}
              </button>
            ))}
          </div>
        </fieldset>
      )}
    </>
  );
}

function Scene({ answers, change }: StepProps): JSX.Element {
  return (
    <div class="grid is-of-scenes">
      {library.scenes.map((name) => (
        <button
          key={name}
          type="button"
          aria-label={words(name)}
          aria-pressed={answers.scene === PREFIX + name}
          onClick={() => change({ scene: answers.scene === PREFIX + name ? "" : PREFIX + name })}
        >
          <Picture icon={PREFIX + name} shelf="scenes" />
        </button>
      ))}
    </div>
  );
}

function Look({ answers, change }: StepProps): JSX.Element {
  const [contents, setContents] = useState<Contents>();
  useEffect(() => void orTell(async () => setContents(await draftOf(answers, true)))(), []);
  return <Skins contents={contents} chosen={answers.skin} choose={(skin) => change({ skin })} />;
}

export const STEPS: [question: string, Step: (props: StepProps) => JSX.Element][] = [
  ["What is your game about?", Subject],
  ["What does the player earn?", Earnings],
  ["What is there to buy?", Things],
  ["How long should it last?", Length],
  ["Where does it happen?", Scene],
  ["How should it look?", Look],
];
