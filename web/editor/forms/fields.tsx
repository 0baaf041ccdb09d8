import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../../generated/messages.ts";
import { openHelp, placeOfProblem } from "../help.tsx";
import { withEdits } from "../write/positions.ts";
import { useDesign } from "./context.ts";
import { Input } from "./inputs.tsx";
import { Press, Prose } from "./parts.tsx";
import { commonKeys, type Json, labelOf, type Path, type Shape, type Table } from "./shapes.ts";

interface FieldsProps {
  path: Path;
  shape: Shape;
  table: Table;
  set: (key: string, value: Json | undefined) => void;
}

/** A field for every key of a table: the common ones and those that are written, and then the rest. */
export function Fields({ path, shape, table, set }: FieldsProps): JSX.Element {
  const design = useDesign();
  const [isOpen, setIsOpen] = useState(false);
  const all = Object.keys(shape.properties ?? {});
  const common = commonKeys(
    (path.length <= 2 && design.sections.includes(path[0] ?? "")
      ? path[0]
      : path.at(-2) === "choices"
        ? "choices"
        : path.join(".")) ?? "",
    shape,
  );
  // A key that is filled in stays where it was filled in.
  const [written] = useState(() => all.filter((key) => key in table && key !== "id"));
  const first = [
    ...new Set([
      ...common,
      ...written,
      ...(isOpen ? [] : all.filter((key) => key in table && key !== "id")),
    ]),
  ];
  const rest = all.filter((key) => !first.includes(key));
  const draw = (key: string): JSX.Element => (
    <Field
      key={key}
      path={[...path, key]}
      shape={shape.properties?.[key] ?? {}}
      value={table[key]}
      set={(value) => set(key, value)}
    />
  );
  return (
    <>
      {first.map(draw)}
      {rest.length > 0 && (
        <details class="more" onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
          <summary>More settings</summary>
          {isOpen && rest.map(draw)}
        </details>
      )}
    </>
  );
}

interface FieldProps {
  path: Path;
  shape: Shape;
  value: Json | undefined;
  set: (value: Json | undefined) => void;
}

export function Field({ path, shape, value, set }: FieldProps): JSX.Element {
  const design = useDesign();
  const label = labelOf(path.at(-1) ?? "");
  const isTop = path.length === (design.sections.includes(path[0] ?? "") ? 3 : 2);
  const own = design.problems.filter(
    ([, at]) => isTop && path.every((key, index) => at[index] === key),
  );
  return (
    <fieldset class={shape.type === "boolean" ? "field is-switch" : "field"} data-key={path.at(-1)}>
      <legend>{label}</legend>
      <Input label={label} path={path} shape={shape} value={value} set={set} />
      {own.map(([problem]) => (
        <Mistake key={problem.message} problem={problem} />
      ))}
      <p class="help">
        <Prose text={shape.description ?? ""} />
      </p>
    </fieldset>
  );
}

export function Mistake({ problem }: { problem: Problem }): JSX.Element {
  const { project, basis } = useDesign();
  const mend = ({ edits }: Problem["fixes"][0]): void => {
    if (basis === project.contents) project.change(withEdits(basis, edits), "mending a mistake");
  };
  return (
    <div class={`mistake explained ${problem.isError ? "is-error" : "is-warning"}`} role="status">
      <p class="cause">
        <Prose text={problem.message} />
      </p>
      {problem.hints.map((hint) => (
        <p key={hint}>
          <Prose text={hint} />
        </p>
      ))}
      {problem.fixes.map((fix) => (
        <Press key={fix.title} class="fix" onClick={() => mend(fix)}>
          <Prose text={fix.title} />
        </Press>
      ))}
      <Press class="link" onClick={() => openHelp(placeOfProblem(problem))}>
        In the manual
      </Press>
    </div>
  );
}
