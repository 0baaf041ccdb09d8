import type { Tuning } from "../../generated/messages.ts";
import { button, make, onPress, part, reason, tell } from "../dom.ts";
import { Stopped, WorkerClient } from "../engine/client.ts";
import { type Contents, withFiles } from "../project/contents.ts";
import type { Project } from "../project/project.ts";
import { offerUndo } from "../project/undo.ts";
import { actions as actionsWith, changesTable, paragraphs, show, table } from "./panel.ts";

const SECONDS = 60;
const OTHER_WAY =
  "If you meant the game to be longer or shorter than before, give it that length above.";

/** Looks for numbers that pass, shows them, and applies them if the author agrees. */
export function bindTuner(project: Project): void {
  const tuner = new WorkerClient(true);
  const panel = part("tuning");
  const close = (): void => {
    tuner.stop();
    panel.replaceChildren();
    part("tune").removeAttribute("disabled");
  };
  const leave = (): void => {
    close();
    part("tune").focus();
  };
  const actions = (closing: string, ...others: HTMLElement[]): HTMLElement =>
    actionsWith(closing, leave, ...others);

  const apply = (before: Contents, { files }: Tuning): void => {
    project.change(withFiles(before, files), "tuning");
    offerUndo("The game has its new numbers.", project, before);
    part("tune").focus();
  };
  const present = (contents: Contents, tuning: Tuning): void => {
    const { passes, changes, figures, misses, losses } = tuning;
    if (passes && changes.length === 0) {
      show("Every rule and target holds already, so there is nothing to change.", actions("Close"));
      return;
    }
    const notes = [
      ...misses.map((it) => `Still failing: ${it}.`),
      ...losses.map((it) => `Refused, as ${it}.`),
      ...(passes ? [] : [OTHER_WAY]),
    ];
    const moved = figures.filter(({ before, after }) => before !== after);
    const agree = button(
      passes ? "Apply" : "Apply anyway",
      () => apply(contents, tuning),
      passes ? "main" : "",
    );
    show(
      heading(tuning),
      ...paragraphs(notes),
      ...changesTable(["Number", "Now", "Would be"], changes),
      changes.length > 0 ? actions("Leave it", agree) : actions("Close"),
      ...table(["Figure of the report", "Now", "Would be"], moved),
    );
  };

  // What it found, or is looking for, is of a text that has gone.
  project.onChange(() => {
    if (part("tune").hasAttribute("disabled"))
      tell("The text has changed, so the search was stopped.");
    close();
  });
  onPress("tune", async () => {
    const { contents } = project;
    part("tune").setAttribute("disabled", "");
    show(
      "Looking for numbers that pass. This takes a minute at most.",
      make("progress", { ariaLabel: "Searching" }),
      actions("Stop"),
    );
    try {
      present(contents, await tuner.ask("bots.tune", SECONDS, contents));
    } catch (error) {
      if (!(error instanceof Stopped)) show(reason(error), actions("Close"));
    }
    part("tune").removeAttribute("disabled");
  });
}

function heading({ passes, wasStopped, changes }: Tuning): string {
  if (passes) return "With these numbers, every rule and target holds.";
  const within = wasStopped ? "in a minute" : "within the ranges";
  return `No numbers that pass were found ${within}.${changes.length > 0 ? " These come nearest." : ""}`;
}
