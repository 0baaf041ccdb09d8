/** Numbers, effects and conditions: as sentences where one can say them, and else as formulas. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type InputProps, useDesign } from "./context.ts";
import type { Design } from "./design.ts";
import { literal, readNumber, showNumber } from "./numbers.ts";
import { groupOptions, offers, targetsOf, thingOptions } from "./options.ts";
import { Drop, Entry, Menu, type Option, Press } from "./parts.tsx";
import {
  type Clause,
  type Effect,
  MANNERS,
  type Manner,
  readClause,
  readEffect,
  splitCondition,
  TESTS,
  type Test,
  VERBS,
  writeClause,
  writeEffect,
} from "./sentences.ts";
import { type Json, type Shape, takes } from "./shapes.ts";

/** What is typed for a key that takes a number, and perhaps a formula. */
export function typedNumber(text: string, shape: Shape): Json | undefined {
  if (text.trim() === "") return undefined;
  const example = shape.examples?.[0];
  const number = readNumber(
    text,
    typeof example === "string" && typeof literal(example) === "string",
  );
  if (takes(shape, "string"))
    return number ?? (text.trim() === "false" && takes(shape, "boolean") ? false : text.trim());
  if (typeof number !== "number") throw new Error("Write a number here, such as 12 or 1,000.");
  return number;
}

export function NumberInput({ label, shape, value, set }: InputProps): JSX.Element {
  const design = useDesign();
  const text =
    typeof value === "number" || typeof value === "string"
      ? showNumber(value)
      : String(value ?? "");
  return (
    <Entry
      label={label}
      text={text}
      commit={(text) => set(typedNumber(text, shape))}
      suggest={(before) => offers(design, before)}
    />
  );
}

function FormulaInput({ label, value, set }: InputProps): JSX.Element {
  const design = useDesign();
  return (
    <Entry
      class="formula"
      label={`${label}, as a formula`}
      text={String(value ?? "")}
      commit={(text) => set(text.trim() || undefined)}
      suggest={(before) => offers(design, before)}
    />
  );
}

interface AmountProps {
  amount: number | string;
  isTime?: boolean;
  set: (amount: number | string, isPercent: boolean) => void;
}

function Amount({ amount, isTime, set }: AmountProps): JSX.Element {
  const commit = (text: string): void => {
    const number = readNumber(text.replace("%", ""), isTime);
    if (number === undefined) throw new Error("Write a number here, such as 50 or 2 million.");
    set(number, text.includes("%"));
  };
  return <Entry class="amount" label="How much" text={showNumber(amount)} commit={commit} />;
}

function Switch({
  isFormula,
  set,
}: {
  isFormula: boolean;
  set: (isFormula: boolean) => void;
}): JSX.Element {
  return (
    <Press class="link aside" onClick={() => set(!isFormula)}>
      {isFormula ? "As a sentence" : "As a formula"}
    </Press>
  );
}

export function firstEffect(design: Design): string {
  return `${design.inSection("generators").length > 0 ? "generators" : "click"}.earns *= 1.5`;
}

export function EffectInput(props: InputProps): JSX.Element {
  const design = useDesign();
  const [isFormula, setIsFormula] = useState(false);
  const effect = readEffect(String(props.value));
  if (!effect || isFormula) {
    return (
      <div class="sentence">
        <FormulaInput {...props} />
        {effect && <Switch isFormula set={setIsFormula} />}
      </div>
    );
  }
  const change = (part: Partial<Effect>): void => props.set(writeEffect({ ...effect, ...part }));
  const targets = (subject: string): string[] =>
    targetsOf(design, subject === "self" ? (props.path[1] ?? "") : subject);
  const subjects: Option[] = [
    ["click", "The main button"],
    ["self", "This"],
    ...thingOptions(design.things),
    ...groupOptions(design),
    ["offline", "Time away", "Other"],
  ];
  const chooseSubject = (subject: string): void => {
    const usable = targets(subject);
    const isKept = usable.includes(effect.property) && effect.property !== "cost";
    change({ subject, property: isKept ? effect.property : (usable[0] ?? "") });
  };
  const verbs = [...new Set([...targets(effect.subject), effect.property])];
  const percent = effect.manner.endsWith("less") ? "% less" : "% more";
  return (
    <div class="sentence">
      <Menu
        label="What it changes"
        value={effect.subject}
        choose={chooseSubject}
        options={subjects.filter(
          ([id]) => id === effect.subject || (id !== "self" && targets(id).length > 0),
        )}
      />
      <Menu
        label="Which of its numbers"
        value={effect.property}
        choose={(property) => change({ property })}
        options={verbs.map((property) => [property, VERBS[property] ?? property])}
      />
      <Amount
        amount={effect.amount}
        set={(amount, isPercent) => change({ amount, manner: isPercent ? percent : effect.manner })}
      />
      <Menu
        label="In which way"
        value={effect.manner}
        choose={(manner) => change({ manner: manner as Manner })}
        options={MANNERS.map((manner) => [manner, manner])}
      />
      <Switch isFormula={false} set={setIsFormula} />
    </div>
  );
}

function subjectsOf(design: Design, test: Test): Option[] {
  if (!TESTS[test].includes("@")) return [];
  if (TESTS[test].includes(".")) return thingOptions(design.inSection("currencies"));
  const sums = ["generators", "upgrades"].map(
    (group): Option => [`sum(${group})`, `${group} of any kind`, "Groups"],
  );
  return [...thingOptions(design.things.filter(({ section }) => section !== "tabs")), ...sums];
}

function ClauseInput({
  clause,
  set,
}: {
  clause: Clause;
  set: (formula: string) => void;
}): JSX.Element {
  const design = useDesign();
  const change = (part: Partial<Clause>): void => set(writeClause({ ...clause, ...part }));
  const chooseTest = (test: Test): void => {
    const fits = subjectsOf(design, test).some(([id]) => id === clause.subject);
    const wasTime = typeof clause.amount === "string";
    const amount = test === "has played for" ? "5min" : wasTime ? 10 : clause.amount;
    change({ test, amount, subject: fits ? clause.subject : design.mainCurrency });
  };
  const subjects = subjectsOf(design, clause.test);
  return (
    <>
      <Menu
        label="What is tested"
        value={clause.test}
        options={Object.keys(TESTS).map((test) => [test, test])}
        choose={(test) => chooseTest(test as Test)}
      />
      <Amount
        amount={clause.amount}
        isTime={clause.test === "has played for"}
        set={(amount) => change({ amount })}
      />
      {subjects.length > 0 && (
        <Menu
          label="Of what"
          value={clause.subject}
          options={subjects}
          choose={(subject) => change({ subject })}
        />
      )}
      {clause.test === "has clicked" && "times"}
    </>
  );
}

export function ConditionInput(props: InputProps): JSX.Element {
  const design = useDesign();
  const [isFormula, setIsFormula] = useState(false);
  const { value, set, label } = props;
  const isAlways = value === true || value === "true";
  const sentence: ReturnType<typeof splitCondition> =
    value === undefined || isAlways ? { clauses: [], joint: "and" } : splitCondition(String(value));
  if (!sentence || isFormula || String(value) === "false") {
    return (
      <div class="sentence">
        <FormulaInput {...props} />
        {isFormula && sentence && <Switch isFormula set={setIsFormula} />}
      </div>
    );
  }
  const { clauses, joint } = sentence;
  const write = (all: string[], word: string = joint): void =>
    set(all.join(` ${word} `) || undefined);
  const [first] = design.inSection("generators").filter(({ id }) => id !== props.path[1]);
  const fresh = first ? `${first.id} >= 10` : `${design.mainCurrency}.lifetime >= 100`;
  return (
    <div class="rows">
      {clauses.map((text, index) => (
        <div key={index} class="row">
          <div class="sentence">
            {index === 0 ? (
              "when the player"
            ) : (
              <Menu
                label="And or or"
                value={joint}
                options={[
                  ["and", "and"],
                  ["or", "or"],
                ]}
                choose={(word) => write(clauses, word)}
              />
            )}
            <ClauseInput
              clause={readClause(text) as Clause}
              set={(text) => write(clauses.with(index, text))}
            />
          </div>
          <Drop what="this condition" onClick={() => write(clauses.toSpliced(index, 1))} />
        </div>
      ))}
      <div class="sentence">
        {isAlways && (
          <>
            Always <Drop what={label} onClick={() => set(undefined)} />
          </>
        )}
        <Press
          class="adder"
          label={`Add a condition: ${label}`}
          onClick={() => write([...clauses, fresh])}
        >
          Add a condition
        </Press>
        {value === undefined && props.path.at(-1) !== "unlock" && (
          <Press onClick={() => set(true)}>Always</Press>
        )}
        <Switch isFormula={false} set={setIsFormula} />
      </div>
    </div>
  );
}
