import { type JSX, render } from "preact";
import { part } from "../dom.ts";
import { Translations } from "../languages/translations.tsx";
import { DesignContext } from "./context.ts";
import type { Design } from "./design.ts";
import { Mistake } from "./fields.tsx";
import { Form } from "./form.tsx";
import { List } from "./list.tsx";
import { Press } from "./parts.tsx";
import { labelOf, nounOf, type Path } from "./shapes.ts";
import { Sheet } from "./table.tsx";

/** As JSON, for a section that the engine has no pattern for. */
export function newValues(section: string): string {
  const name = `New ${labelOf(nounOf(section))}`;
  return JSON.stringify({ values: { name, value: 1 }, tabs: { name } }[section] ?? {});
}

/** The list of the game's things, and the form of the one that is open. */
export class Forms {
  onAdd: () => void = () => {};
  onWantText: () => void = () => {};
  private chosen: Path | undefined;
  /** The id that the open thing is getting, once its new name has been read back. */
  private renamedTo: string | undefined;
  /** Counts the forms opened, so that a form keeps its focus through a change of id. */
  private turn = 0;
  private wantsFocus: "heading" | "name" | undefined;

  constructor(private readonly design: Design) {
    design.onChange((done) => {
      const current = this.renamedTo ?? this.chosen?.[1];
      this.renamedTo = done?.renames.find(([old]) => old === current)?.[1] ?? this.renamedTo;
      if (this.renamedTo && design.find(this.renamedTo)) {
        this.chosen = this.chosen?.with(1, this.renamedTo);
        this.renamedTo = undefined;
      }
      this.draw();
    });
    this.draw();
  }

  open(path?: Path, focus: typeof this.wantsFocus = undefined): void {
    if (path?.join() !== this.chosen?.join()) this.turn++;
    const wasOpen = part("forms").querySelector<HTMLElement>("[aria-current=true]");
    this.chosen = path;
    this.renamedTo = undefined;
    this.wantsFocus = focus;
    this.draw();
    if (!path) wasOpen?.focus();
  }

  async add(section: string): Promise<void> {
    const done = await this.design.edit([
      { add: [section, this.design.project.contents.main, newValues(section)] },
    ]);
    if (!done) return;
    this.open([section, ...done.added], "name");
    this.onAdd();
  }

  private draw(): void {
    const root = part("forms");
    render(
      <DesignContext.Provider value={this.design}>{this.body()}</DesignContext.Provider>,
      root,
    );
    const wanted = { heading: ".form h2", name: ".form [data-key=name] input", none: ":not(*)" }[
      this.wantsFocus ?? "none"
    ];
    const element = root.querySelector<HTMLElement>(wanted);
    if (!element) return;
    this.wantsFocus = undefined;
    element.focus();
    if (element instanceof HTMLInputElement) element.select();
  }

  private page(path: Path, open: (path?: Path) => void): JSX.Element {
    const [section = "", id] = path;
    if (section === "translations") return <Translations key={this.turn} open={open} />;
    if (id === undefined && this.design.sections.includes(section))
      return <Sheet key={this.turn} section={section} open={open} />;
    return <Form key={this.turn} path={path} open={open} />;
  }

  private body(): JSX.Element {
    const { design, chosen } = this;
    if (design.document === undefined) return <p class="about">Reading the game…</p>;
    if (design.document === null || design.problems.some(([{ code }]) => code === "syntax")) {
      return (
        <div class="form">
          <h2>The text has a mistake that forms cannot show</h2>
          {design.problems.slice(0, 3).map(([problem]) => (
            <Mistake key={problem.message} problem={problem} />
          ))}
          <div>
            <Press class="main" onClick={this.onWantText}>
              Open the text
            </Press>
          </div>
        </div>
      );
    }
    const open = (path?: Path): void => this.open(path, "heading");
    const [section = "", id] = chosen ?? [];
    const isThere = chosen !== undefined && (id === undefined || design.find(id) !== undefined);
    const isSheet = id === undefined && [...design.sections, "translations"].includes(section);
    return (
      <div class={`split ${isThere ? "has-form" : ""} ${isSheet ? "has-sheet" : ""}`}>
        <List chosen={chosen} open={open} add={(section) => this.add(section)} />
        {isThere && this.page(chosen, open)}
        {design.isAdding && (
          <p class="opening" role="status">
            Finding its price…
          </p>
        )}
      </div>
    );
  }
}
