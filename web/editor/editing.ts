import { redo, undo } from "@codemirror/commands";
import { onPress, part } from "./dom.ts";
import type { Design } from "./forms/design.ts";
import { Forms, newValues } from "./forms/forms.tsx";
import { labelOf, nounOf } from "./forms/shapes.ts";
import { isTheme } from "./project/contents.ts";
import { Steps } from "./project/steps.ts";
import { settings } from "./storage/settings.ts";
import { bindMenu } from "./write/menu.ts";
import { Writing } from "./write/writing.ts";

type View = "forms" | "text";

const ABOUT: Record<string, string> = {
  generators: "Earns by itself, and is bought many times",
  upgrades: "Bought once, to make something better",
  milestones: "A moment that the game celebrates",
  currencies: "Something else to earn and spend",
  actions: "A button that gives something",
  boosts: "An effect that holds for a while",
  events: "A lucky visitor to catch",
  resets: "Start again, for a lasting reward",
  challenges: "A run under a handicap",
  fights: "Foes to beat, level after level",
  slots: "A place in which equipment is worn",
  story: "A part of the story, told once",
  values: "A number with a name, which effects can change",
  tabs: "A part of the shop",
};

/** The pane in which the game is changed, by forms or as text. */
export class Editing {
  readonly forms: Forms;
  readonly writing: Writing;
  onAdd: () => void = () => {};
  view: View = "forms";

  constructor(private readonly design: Design) {
    const { project } = design;
    part("write").dataset.view = "forms";
    this.writing = new Writing(project);
    this.forms = new Forms(design);
    this.forms.onAdd = () => this.onAdd();
    this.forms.onWantText = () => this.show("text");
    for (const view of ["forms", "text"] as const) {
      onPress(`${view}-view`, () => {
        settings.write("view", view);
        this.show(view);
      });
    }
    this.show(settings.read("view") === "text" ? "text" : "forms");
    bindMenu("add", () =>
      Object.entries(ABOUT).map(([section, detail]) => ({
        label: labelOf(nounOf(section)),
        detail,
        act: () => this.add(section),
      })),
    );
    this.bindUndo(new Steps(project, () => this.view === "text"));
  }

  show(view: View): void {
    this.view = view;
    part("write").dataset.view = view;
    for (const other of ["forms", "text"])
      part(`${other}-view`).ariaPressed = String(other === view);
    this.writing.refresh();
  }

  private bindUndo(steps: Steps): void {
    const { view: text } = this.writing.source;
    onPress("undo", () => (this.view === "text" ? undo(text) : steps.undo()));
    onPress("redo", () => (this.view === "text" ? redo(text) : steps.redo()));
    addEventListener("keydown", (event) => {
      const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
      const isTyping = (event.target as Element).matches("input, textarea, dialog *");
      if (this.view === "text" || isTyping || !["z", "y"].includes(key)) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) steps.redo();
      else steps.undo();
    });
  }

  private async add(section: string): Promise<void> {
    if (this.view === "forms") return this.forms.add(section);
    const { source } = this.writing;
    const path = isTheme(source.path) ? source.path : this.design.project.contents.main;
    const [id] =
      (await this.design.edit([{ add: [section, path, newValues(section)] }]))?.added ?? [];
    if (!id) return;
    source.open(path);
    this.writing.selectNameOf(section, id);
    this.onAdd();
  }
}
