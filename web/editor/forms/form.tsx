import type { JSX } from "preact";
import { tell } from "../dom.ts";
import { openHelp } from "../help.tsx";
import { offerUndo } from "../project/undo.ts";
import { useDesign } from "./context.ts";
import type { Thing } from "./design.ts";
import { Field, Fields, Mistake } from "./fields.tsx";
import { Press } from "./parts.tsx";
import {
  entryShape,
  isTable,
  type Json,
  labelOf,
  nounOf,
  type Path,
  type Table,
  tableOf,
} from "./shapes.ts";

interface FormProps {
  /** A key of the file's top, or a section and an id. */
  path: Path;
  open: (path?: Path) => void;
}

export function titleOf(key: string): string {
  return key === "text" ? "Interface words" : labelOf(key);
}

export function Form({ path, open }: FormProps): JSX.Element {
  const design = useDesign();
  const [section = "", id] = path;
  const thing = id === undefined ? undefined : design.find(id);
  const top = design.schema.properties?.[section] ?? {};
  const shape = (id === undefined ? top : entryShape(top)) ?? {};
  const written = design.at(path);
  const table = thing?.series
    ? { ...inherited(tableOf(design.at([section, thing.series]))), ...tableOf(written) }
    : tableOf(written);
  // A value may be written as a bare number.
  const isBare = id !== undefined && written !== undefined && !isTable(written);
  const set = (key: string, value: Json | undefined): unknown => {
    if (!isBare) return design.put([...path, key], value);
    return design.put(path, key === "value" ? value : { value: written, [key]: value ?? null });
  };
  const isOwn = ([, at]: [unknown, Path]): boolean =>
    path.every((key, index) => at[index] === key) &&
    !((at[path.length] ?? "") in (shape.properties ?? {}));
  return (
    <div class="form">
      <div class="heading">
        <Press class="plain back" label="Back to the list" onClick={() => open()}>
          ‹
        </Press>
        <h2 tabIndex={-1} dir="auto">
          {thing?.name ?? titleOf(section)}
        </h2>
        <Press
          class="link"
          onClick={() => openHelp(`reference#${section}${id === undefined ? "" : "id"}`)}
        >
          Manual
        </Press>
      </div>
      {thing && <About thing={thing} open={open} />}
      {design.problems.filter(isOwn).map(([problem]) => (
        <Mistake key={problem.message} problem={problem} />
      ))}
      {shape.properties ? (
        <Fields path={path} shape={shape} table={isBare ? { value: written } : table} set={set} />
      ) : (
        <Field path={path} shape={shape} value={written} set={(value) => design.put(path, value)} />
      )}
    </div>
  );
}

function inherited(series: Table): Table {
  const own = ["for", "steps", "steps_were", "names", "name", "was"];
  return Object.fromEntries(Object.entries(series).filter(([key]) => !own.includes(key)));
}

function About({ thing, open }: { thing: Thing; open: FormProps["open"] }): JSX.Element {
  const design = useDesign();
  const { section, id, name, series } = thing;
  if (series) {
    return (
      <p class="about">
        One of the series{" "}
        <Press class="link" onClick={() => open([section, series])}>
          {design.find(series)?.name}
        </Press>
        . What you change here is for this one alone.
      </p>
    );
  }
  const copies = design.things.filter((it) => it.series === id);
  const duplicate = async (): Promise<void> => {
    const [added] = (await design.edit([{ duplicate: [section, id] }]))?.added ?? [];
    if (added) open([section, added]);
  };
  const remove = async (): Promise<void> => {
    if (id === design.mainCurrency)
      return tell("The game needs its main currency. Change its name instead.");
    const before = design.project.contents;
    const done = await design.edit([{ remove: [section, id] }], `removing ${name}`);
    if (!done) return;
    const others = new Set(
      done.touched.map(([top = "", other = ""]) => design.find(other)?.name ?? labelOf(top)),
    );
    const also = others.size > 0 ? ` So is what these said of it: ${[...others].join(", ")}.` : "";
    offerUndo(`${name} is removed.${also}`, design.project, before);
    open();
  };
  return (
    <>
      <div class="about actions">
        <span>{labelOf(nounOf(section))}</span>
        <Press onClick={duplicate}>Duplicate</Press>
        <Press onClick={remove}>Remove</Press>
      </div>
      {copies.length > 0 && (
        <details class="copies">
          <summary>A series of {copies.length}. What you change here is for all of them.</summary>
          {copies.map((copy) => (
            <Press key={copy.id} onClick={() => open([section, copy.id])}>
              {copy.name}
            </Press>
          ))}
        </details>
      )}
    </>
  );
}
