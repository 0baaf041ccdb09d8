import { askFor } from "../dialogs/ask.ts";
import { button, make, onPress, part } from "../dom.ts";
import { adviser } from "../engine/helper.ts";
import type { Place, Spot } from "../engine/questions.ts";
import { offerUndo } from "../project/undo.ts";
import type { Source } from "./source.ts";

const NO_ID = "Put the cursor on an id, such as the `tree` of `[generators.tree]`.";

/** What can be done with the id at a spot. */
export class Names {
  constructor(private readonly source: Source) {
    const hide = (): void => part("uses").setAttribute("hidden", "");
    onPress("rename", () => this.rename(source.spot()));
    onPress("find-uses", () => this.listUses(source.spot()));
    onPress("close-uses", () => [hide(), source.view.focus()]);
    source.project.onChange(hide);
  }

  async goToDefinition(spot: Spot): Promise<void> {
    const place = await adviser.ask("source.definition", spot, this.source.project.contents);
    if (!place) throw new Error(NO_ID);
    this.source.show(place);
  }

  async listUses(spot: Spot): Promise<void> {
    const places = await adviser.ask("source.references", spot, this.source.project.contents);
    if (places.length === 0) throw new Error(NO_ID);
    const draw = (place: Place): HTMLElement => {
      const line = this.source.textOf(place.path).line(place.start.line + 1).text;
      const link = button(nameOf(place, this.source.path), () => this.source.show(place), "link");
      return make("li", {}, link, make("code", {}, line.trim()));
    };
    part("uses-title").textContent =
      `Written in ${places.length} place${places.length > 1 ? "s" : ""}`;
    part("uses-list").replaceChildren(...places.map(draw));
    part("uses").hidden = false;
    part("uses-list").querySelector("button")?.focus();
  }

  async rename(spot: Spot): Promise<void> {
    const { project } = this.source;
    const { contents } = project;
    const old = await adviser.ask("source.renamable", spot, contents);
    const act = async (id: string): Promise<void> => {
      const edits = await adviser.ask("source.rename", [spot, id], contents);
      if (!this.source.apply(contents, edits, `renaming ${old}`)) {
        throw new Error("The text has changed meanwhile. Cancel, and try again.");
      }
    };
    const words =
      "It changes wherever it is used, and players' saves follow it. What players see is its `name`.";
    if (await askFor({ title: `Rename ${old}`, words, verb: "Rename", text: old, act })) {
      this.source.view.focus();
      if (project.contents !== contents) offerUndo(`\`${old}\` is renamed.`, project, contents);
    }
  }
}

/** "Line 12", with its file if that is not the open one. */
export function nameOf({ path, start }: Place, open: string): string {
  return path === open ? `Line ${start.line + 1}` : `${path}, line ${start.line + 1}`;
}
