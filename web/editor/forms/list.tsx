import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Picture } from "../choose/picture.tsx";
import { useDesign } from "./context.ts";
import type { Thing } from "./design.ts";
import { titleOf } from "./form.tsx";
import { showNumber } from "./numbers.ts";
import { Press } from "./parts.tsx";
import { labelOf, nounOf, type Path } from "./shapes.ts";

const ALWAYS = ["currencies", "generators", "upgrades", "milestones"];
const FIRST = ["game", "look", "click", "sounds", "translations"];

interface ListProps {
  chosen: Path | undefined;
  open: (path: Path) => void;
  add: (section: string) => void;
}

/** The game's things in order, between its settings. */
export function List({ chosen, open, add }: ListProps): JSX.Element {
  const design = useDesign();
  const { sections } = design;
  const settings = Object.keys(design.schema.properties ?? {}).filter(
    (key) => key !== "format" && !sections.includes(key),
  );
  const drawSettings = (keys: string[]): JSX.Element => (
    <div class="settings">
      {keys.map((key) => (
        <button
          key={key}
          type="button"
          aria-current={chosen?.join() === key}
          onClick={() => open([key])}
        >
          {titleOf(key)}
          <Flag path={[key]} />
        </button>
      ))}
    </div>
  );
  const shown = sections.filter(
    (section) => ALWAYS.includes(section) || design.inSection(section).length > 0,
  );
  return (
    <nav class="things" aria-label="The game's things">
      {drawSettings(FIRST)}
      {shown.map((section) => (
        <section key={section}>
          <div class="heading">
            <h2>{labelOf(section)}</h2>
            <Press
              class="plain"
              label={`${labelOf(section)} as a table`}
              onClick={() => open([section])}
            >
              Table
            </Press>
            <Press class="adder" label={`Add ${nounOf(section)}`} onClick={() => add(section)}>
              Add
            </Press>
          </div>
          <Rows
            things={design.inSection(section).filter(({ series }) => !series)}
            chosen={chosen?.[1]}
            open={open}
          />
        </section>
      ))}
      <div class="heading">
        <h2>More</h2>
      </div>
      {drawSettings(settings.filter((key) => !FIRST.includes(key)))}
    </nav>
  );
}

function Flag({ path }: { path: Path }): JSX.Element | null {
  const own = useDesign().problems.filter(([, at]) =>
    path.every((key, index) => at[index] === key),
  );
  if (own.length === 0) return null;
  const isError = own.some(([{ isError }]) => isError);
  return (
    <span class={`flag ${isError ? "is-error" : "is-warning"}`}>
      {isError ? "Mistake" : "Warning"}
    </span>
  );
}

function Rows({
  things,
  chosen,
  open,
}: {
  things: Thing[];
  chosen?: string;
  open: ListProps["open"];
}): JSX.Element {
  const design = useDesign();
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const move = (from: number, to: number): void => {
    const thing = things[from];
    const other = things[to];
    if (thing && other && from !== to)
      design.edit([{ move: [thing.section, thing.id, other.id, to > from] }]);
  };
  const follow = ({ clientY, currentTarget }: PointerEvent): void => {
    const rows = [...((currentTarget as Element).closest("ul")?.children ?? [])];
    const to = Math.max(
      0,
      rows.findLastIndex((row) => row.getBoundingClientRect().top < clientY),
    );
    if (drag) setDrag({ ...drag, to });
  };
  const classOf = (index: number): string => {
    if (index === drag?.from) return "is-dragged";
    if (index !== drag?.to) return "";
    return drag.to > drag.from ? "is-above-drop" : "is-below-drop";
  };
  return (
    <ul>
      {things.map(({ section, id, name }, index) => {
        const cost = design.at([section, id, "cost"]);
        const copies = design.things.filter(({ series }) => series === id).length;
        return (
          <li key={id} class={classOf(index)}>
            <button
              type="button"
              class="thing"
              aria-current={id === chosen}
              onClick={() => open([section, id])}
            >
              <Picture icon={design.at([section, id, "icon"])} files={design.project.contents} />
              <span dir="auto">{name}</span>
              <Flag path={[section, id]} />
              <small>
                {copies > 0 ? `×${copies}` : typeof cost === "number" && showNumber(cost)}
              </small>
            </button>
            <button
              type="button"
              class="plain grip"
              aria-label={`Move ${name}: drag, or press the up and down arrows`}
              onPointerDown={({ currentTarget, pointerId }) => {
                currentTarget.setPointerCapture(pointerId);
                setDrag({ from: index, to: index });
              }}
              onPointerMove={follow}
              onPointerUp={() => drag && move(drag.from, drag.to)}
              onLostPointerCapture={() => setDrag(undefined)}
              onKeyDown={(event) => {
                const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
                if (!step) return;
                event.preventDefault();
                move(index, index + step);
              }}
            >
              <svg viewBox="0 0 24 24" aria-hidden="true">
                <path d="M6 9h12M6 15h12" />
              </svg>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
