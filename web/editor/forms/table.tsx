/** A section's things as rows, which a spreadsheet can fill. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FormEdit } from "../../generated/messages.ts";
import { orTell } from "../dom.ts";
import { adviser } from "../engine/client.ts";
import { offerUndo } from "../project/undo.ts";
import { textOf } from "../start/opening.ts";
import { useDesign } from "./context.ts";
import type { Design } from "./design.ts";
import { typedNumber } from "./formulas.tsx";
import { showNumber } from "./numbers.ts";
import { Entry, Press } from "./parts.tsx";
import {
  commonKeys,
  entryShape,
  type Json,
  labelOf,
  type Path,
  type Shape,
  type Table,
  takes,
} from "./shapes.ts";

function typed(text: string, shape: Shape): Json | undefined {
  if (shape.type === "boolean") return /^(true|yes|y|x|1)$/i.test(text.trim()) || undefined;
  return takes(shape, "number") ? typedNumber(text, shape) : text.trim() || undefined;
}

/** A row whose name is there already changes that thing. Any other is a new one. */
function editsFor(
  design: Design,
  section: string,
  shape: Shape,
  columns: string[],
  rows: string[][],
): FormEdit[] {
  const keys = Object.keys(shape.properties ?? {});
  const keyOf = (cell: string): string | undefined =>
    keys.find((key) => [key, labelOf(key).toLowerCase()].includes(cell));
  const hasHeader = rows[0]?.includes("name") ?? false;
  const header = hasHeader ? (rows[0] ?? []).map(keyOf) : columns;
  const kind = hasHeader ? (rows[0]?.indexOf("kind") ?? -1) : -1;
  return rows.slice(hasHeader ? 1 : 0).flatMap((row, index): FormEdit[] => {
    const values: Table = {};
    for (const [column, key] of header.entries()) {
      const value = key && typed(row[column] ?? "", shape.properties?.[key] ?? {});
      if (key && value !== undefined) values[key] = value;
    }
    if (typeof values.name !== "string")
      throw new Error(`Row ${index + 1} has no name, so nothing was added.`);
    const own = row[kind] ? `${row[kind].toLowerCase().replace(/s$/, "")}s` : section;
    const known = design.inSection(own).find(({ name }) => name === values.name);
    if (!known) return [{ add: [own, design.project.contents.main, JSON.stringify(values)] }];
    return Object.entries(values).map(([key, value]) => ({
      put: [[own, known.id, key], JSON.stringify(value)],
    }));
  });
}

export function Sheet({
  section,
  open,
}: {
  section: string;
  open: (path?: Path) => void;
}): JSX.Element {
  const design = useDesign();
  const [pasted, setPasted] = useState("");
  const shape = entryShape(design.schema.properties?.[section] ?? {}) ?? {};
  const isCell = (key: string): boolean => {
    const own = shape.properties?.[key] ?? {};
    return takes(own, "string") && !own["x-input"] && !own.items;
  };
  const columns = commonKeys(section, shape)
    .filter(isCell)
    .sort((a, b) => Number(a === "icon") - Number(b === "icon"));
  const take = async (text: string): Promise<void> => {
    const before = design.project.contents;
    const rows = await adviser.ask("form.cells", text, before);
    const done = await design.edit(editsFor(design, section, shape, columns, rows), "pasting rows");
    if (!done) return;
    setPasted("");
    offerUndo(
      `The rows are in, and ${done.added.length} of them ${done.added.length === 1 ? "is" : "are"} new.`,
      design.project,
      before,
    );
  };
  const cell = (id: string, name: string, key: string): JSX.Element => {
    const value = design.at([section, id, key]) ?? "";
    if (typeof value === "object")
      return (
        <Press class="link" onClick={() => open([section, id])}>
          Open
        </Press>
      );
    const own = shape.properties?.[key] ?? {};
    return (
      <Entry
        label={`${labelOf(key)} of ${name}`}
        text={typeof value === "number" ? showNumber(value) : String(value)}
        commit={(text) => design.put([section, id, key], typed(text, own))}
      />
    );
  };
  const paste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    orTell(() => take(text))();
  };
  return (
    <div class="form">
      <div class="heading">
        <Press class="plain back" label="Back to the list" onClick={() => open()}>
          ‹
        </Press>
        <h2 tabIndex={-1}>{labelOf(section)}</h2>
      </div>
      <div class="sheet">
        <table onPaste={paste}>
          <thead>
            <tr>
              {columns.map((key) => (
                <th key={key} data-key={key}>
                  {labelOf(key)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {design
              .inSection(section)
              .filter(({ series }) => !series)
              .map(({ id, name }, index) => (
                <tr key={index}>
                  {columns.map((key) => (
                    <td key={key}>{cell(id, name, key)}</td>
                  ))}
                </tr>
              ))}
          </tbody>
        </table>
      </div>
      <fieldset class="field">
        <legend>Add rows</legend>
        <textarea
          aria-label="Rows to add"
          rows={4}
          value={pasted}
          placeholder="A name on each line, or cells from a spreadsheet"
          onInput={({ currentTarget }) => setPasted(currentTarget.value)}
        />
        <div class="actions">
          <Press class="main" onClick={orTell(() => take(pasted))}>
            Add the rows
          </Press>
          <label class="upload">
            Open a CSV file
            <input
              type="file"
              accept=".csv,.tsv,.txt"
              onChange={({ currentTarget: { files } }) =>
                orTell(async () => files?.[0] && take(await textOf(files[0])))()
              }
            />
          </label>
        </div>
        <p class="help">
          Columns come in the order above, or as a first row names them. A name that is here already
          has its row changed. Prices that you leave out are supplied.
        </p>
      </fieldset>
    </div>
  );
}
