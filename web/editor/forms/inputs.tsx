/** The input for any key, chosen by its shape in the schema. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { chooserFor } from "../choose/inputs.tsx";
import { FormsInput } from "../languages/inputs.tsx";
import { type InputProps, useDesign } from "./context.ts";
import { Fields } from "./fields.tsx";
import { ConditionInput, EffectInput, firstEffect, NumberInput } from "./formulas.tsx";
import { groupOptions, thingOptions } from "./options.ts";
import { Drop, Entry, Menu, type Option, Press } from "./parts.tsx";
import {
  entryShape,
  isTable,
  type Json,
  listOf,
  type Shape,
  starterOf,
  type Table,
  tableOf,
  takes,
  withKey,
  words,
} from "./shapes.ts";

export function Input(props: InputProps): JSX.Element {
  const { shape, value, label, set } = props;
  const isPlainToo = takes(shape, "string") || takes(shape, "number");
  const Chooser = chooserFor(props);
  if (props.path.at(-1) === "forms") return <FormsInput value={value} set={set} />;
  if (shape["x-keys"] === "name" && takes(shape, "number")) return <AmountInput {...props} />;
  if (entryShape(shape) && (isTable(value) || !takes(shape, "array")))
    return <EntriesInput {...props} />;
  if (shape.items) return <ListInput {...props} />;
  if (shape.properties && (isTable(value) || !isPlainToo)) {
    return (
      <>
        {Chooser && <Chooser {...props} />}
        <TableInput {...props} />
      </>
    );
  }
  const Plain = Chooser ?? plainInput(shape);
  if (!shape.properties) return <Plain {...props} />;
  const [first] = shape.required ?? [];
  const table = tableOf(starterOf({ ...shape, type: "object" }));
  const widen = (): void =>
    set(first && value !== undefined && first !== "by" ? { ...table, [first]: value } : table);
  return (
    <div class="sentence">
      <Plain {...props} />
      <Press class="link aside" label={`${label}, in detail`} onClick={widen}>
        In detail
      </Press>
    </div>
  );
}

function plainInput(shape: Shape): (props: InputProps) => JSX.Element {
  if (shape["x-input"] === "effect") return EffectInput;
  if (shape["x-input"] === "condition") return ConditionInput;
  if (shape.enum || shape["x-holds"] === "name") return ChoiceInput;
  if (shape.type === "boolean") return SwitchInput;
  return takes(shape, "number") || takes(shape, "integer") ? NumberInput : TextInput;
}

function TextInput({ label, path, shape, value, set }: InputProps): JSX.Element {
  const text = String(value ?? "");
  const isLong = text.includes("\n") || (shape["x-holds"] === "text" && path.at(-1) !== "says");
  return (
    <Entry
      label={label}
      text={text}
      isLong={isLong}
      commit={(text) => set(text.trim() || undefined)}
    />
  );
}

function SwitchInput({ label, shape, value, set }: InputProps): JSX.Element {
  const usual = shape.description?.includes("Default: `true`") ?? false;
  const isOn = typeof value === "boolean" ? value : usual;
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={isOn}
      onChange={() => set(isOn === usual ? !isOn : undefined)}
    />
  );
}

function ChoiceInput({ label, shape, value, set }: InputProps): JSX.Element {
  const design = useDesign();
  const own = shape.enum?.map((it): Option => [it, words(it)]) ?? [
    ...thingOptions(design.things),
    ...groupOptions(design),
  ];
  return (
    <Menu
      label={label}
      value={String(value ?? "")}
      options={[["", "Not chosen"], ...own]}
      choose={(it) => set(it || undefined)}
    />
  );
}

/** A list of one is written without brackets where the key allows that, unless it has them already. */
function ListInput({ label, path, shape, value, set }: InputProps): JSX.Element {
  const design = useDesign();
  const [isAdding, setIsAdding] = useState(false);
  const item = shape.items ?? {};
  const items = listOf(value);
  const write = (all: Json[]): void => {
    setIsAdding(false);
    const isBare =
      all.length === 1 && !Array.isArray(value) && takes(shape, "string") && !isTable(all[0]);
    set(isBare || all.length === 0 ? all[0] : all);
  };
  const add = (): void => {
    if (item["x-input"] === "effect") write([...items, firstEffect(design)]);
    else if (item.type === "object") write([...items, starterOf(item)]);
    else setIsAdding(true);
  };
  const change = (index: number, own: Json | undefined): void =>
    write(own === undefined ? items.toSpliced(index, 1) : items.toSpliced(index, 1, own));
  return (
    <div class="rows">
      {[...items, ...(isAdding ? [undefined] : [])].map((own, index) => (
        <div key={index} class="row">
          <Input
            label={`${label} ${index + 1}`}
            path={path}
            shape={item}
            value={own}
            set={(own) => change(index, own)}
          />
          <Drop what={`${label} ${index + 1}`} onClick={() => change(index, undefined)} />
        </div>
      ))}
      <div>
        <Press class="adder" onClick={add}>
          {item["x-input"] === "effect" ? "Add an effect" : `Add to “${label}”`}
        </Press>
      </div>
    </div>
  );
}

function TableInput({ label, path, shape, value, set }: InputProps): JSX.Element {
  if (value === undefined) {
    return (
      <div>
        <Press class="adder" label={`Set up ${label}`} onClick={() => set(starterOf(shape))}>
          Set up
        </Press>
      </div>
    );
  }
  const table = tableOf(value);
  return (
    <div class="nested">
      <Fields
        path={path}
        shape={shape}
        table={table}
        set={(key, own) => set(withKey(table, key, own))}
      />
      <Press class="link aside" label={`Clear ${label}`} onClick={() => set(undefined)}>
        Clear
      </Press>
    </div>
  );
}

function withKeyRenamed(table: Table, old: string, key: string): Table {
  if (key in table) throw new Error("That is there already.");
  return Object.fromEntries(
    Object.entries(table).map(([own, value]) => [own === old ? key : own, value]),
  );
}

/** A price, earnings or a gift. One of the main currency alone is written as a bare number. */
function AmountInput({ label, path, shape, value, set }: InputProps): JSX.Element {
  const design = useDesign();
  const main = design.mainCurrency;
  const table: Table = isTable(value) ? value : { [main]: value ?? "" };
  const write = (all: Table): void => {
    const ids = Object.keys(all);
    set(ids.length === 0 || (!isTable(value) && ids.join() === main) ? all[main] : all);
  };
  const sections = {
    gives: ["generators", "upgrades", "boosts"],
    earns: ["generators"],
    cost: ["generators"],
  }[path.at(-1) ?? ""];
  const things = design
    .inSection("currencies", ...(sections ?? []))
    .filter(({ id }) => id !== path[1]);
  const spare = things.filter(({ id }) => !(id in table));
  const [another] = spare;
  const rename = (old: string, id: string): void =>
    write(withKeyRenamed({ ...table, [old]: table[old] || 1 }, old, id));
  return (
    <div class="rows">
      {Object.entries(table).map(([id, amount], index, all) => (
        <div key={id} class="sentence">
          <NumberInput
            label={index === 0 ? label : `${label} ${index + 1}`}
            path={path}
            shape={shape}
            value={amount}
            set={(own) => write(withKey(table, id, own))}
          />
          <Menu
            label={`${label} ${index + 1}: of what`}
            value={id}
            choose={(other) => rename(id, other)}
            options={thingOptions(things.filter((it) => it.id === id || spare.includes(it)))}
          />
          {all.length > 1 && (
            <Drop
              what={`${label} ${index + 1}`}
              onClick={() => write(withKey(table, id, undefined))}
            />
          )}
          {another && value !== undefined && index === all.length - 1 && (
            <Press
              class="plain"
              label={`Add to ${label}`}
              onClick={() => write({ ...table, [another.id]: 1 })}
            >
              +
            </Press>
          )}
        </div>
      ))}
    </div>
  );
}

/** A table whose keys are the author's own. */
function EntriesInput({ label, path, shape, value, set }: InputProps): JSX.Element {
  const table = tableOf(value);
  const entry = entryShape(shape) ?? {};
  const write = (all: Table): void => set(Object.keys(all).length > 0 ? all : undefined);
  const add = (text: string): void => {
    const key = shape["x-keys"]
      ? text.trim()
      : text
          .trim()
          .toLowerCase()
          .replace(/\W+/g, "_")
          .replace(/^[\d_]*$/, `n${Object.keys(table).length + 1}`);
    if (key in table) throw new Error("That is there already.");
    const first = entry.items && !takes(entry, "string") ? [1, 2] : starterOf(entry);
    write({ ...table, [key]: entry.properties?.name ? { name: text.trim() } : first });
  };
  return (
    <div class="rows">
      {Object.entries(table).map(([key, own]) => (
        <div key={key} class="keyed">
          <div class="row">
            <b>{String(tableOf(own).name ?? key)}</b>
            <Drop what={key} onClick={() => write(withKey(table, key, undefined))} />
          </div>
          <Input
            label={key}
            path={[...path, key]}
            shape={entry}
            value={own}
            set={(own) => write(withKey(table, key, own))}
          />
        </div>
      ))}
      <Entry label={`Add to ${label}`} placeholder="Name another" text="" commit={add} />
    </div>
  );
}
