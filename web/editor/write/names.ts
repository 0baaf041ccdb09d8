import type { Cursor, Location } from "../../generated/messages.ts";
import { askFor } from "../dialogs/ask.ts";
import { button, make, onPress, part } from "../dom.ts";
import { adviser } from "../engine/client.ts";
import { offerUndo } from "../project/undo.ts";
import type { Source } from "./source.ts";

const NO_ID = "Put the cursor on an id, such as the `tree` of `[generators.tree]`.";

/** What can be done with the id at a cursor. */
export class Names {
  constructor(private readonly source: Source) {
    const hide = (): void => part("uses").setAttribute("hidden", "");
    onPress("rename", () => this.rename(source.cursor()));
    onPress("find-uses", () => this.listUses(source.cursor()));
    onPress("close-uses", () => {
      hide();
      source.view.focus();
    });
    source.project.onChange(hide);
  }

  async goToDefinition(cursor: Cursor): Promise<void> {
    const location = await adviser.ask("source.definition", cursor, this.source.project.contents);
    if (!location) throw new Error(NO_ID);
    this.source.show(location);
  }

  async listUses(cursor: Cursor): Promise<void> {
    const locations = await adviser.ask("source.references", cursor, this.source.project.contents);
    if (locations.length === 0) throw new Error(NO_ID);
    const draw = (location: Location): HTMLElement => {
      const line = this.source.textOf(location.path).line(location.start.line + 1).text;
      const link = button(
        nameOf(location, this.source.path),
        () => this.source.show(location),
        "link",
      );
      return make("li", {}, link, make("code", {}, line.trim()));
    };
    part("uses-title").textContent =
      `Written in ${locations.length} place${locations.length > 1 ? "s" : ""}`;
    part("uses-list").replaceChildren(...locations.map(draw));
    part("uses").hidden = false;
    part("uses-list").querySelector("button")?.focus();
  }

  async rename(cursor: Cursor): Promise<void> {
    const { project } = this.source;
    const { contents } = project;
    const old = await adviser.ask("source.renamable", cursor, contents);
    const act = async (id: string): Promise<void> => {
      const edits = await adviser.ask("source.rename", { cursor, id }, contents);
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
export function nameOf({ path, start }: Location, open: string): string {
  return path === open ? `Line ${start.line + 1}` : `${path}, line ${start.line + 1}`;
}
