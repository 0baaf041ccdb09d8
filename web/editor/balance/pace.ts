import type { Pacing, Wish } from "../../generated/messages.ts";
import { button, make, orTell, part, reason } from "../dom.ts";
import { Stopped, WorkerClient } from "../engine/client.ts";
import type { Design } from "../forms/design.ts";
import { readSeconds, showSeconds } from "../forms/numbers.ts";
import { listOf, tableOf } from "../forms/shapes.ts";
import { type Contents, withFiles } from "../project/contents.ts";
import { offerUndo } from "../project/undo.ts";
import { actions, changesTable, paragraphs, show } from "./panel.ts";

export const DAY = 86_400;

export function wishFor(text: string, visits: number, fill: boolean): Wish {
  const length = readSeconds(text);
  if (length === undefined)
    throw new Error("Write a length such as 20 minutes, 1 hour or 2 weeks.");
  return { length, visits: length >= DAY ? visits : null, fill };
}

/** The pacer's sentences, with the editor's words for its options. */
export function accountOf({ additions, misses, notes }: Pacing): string[] {
  const added = additions.length > 0 ? [`Added: ${additions.join(", ")}.`] : [];
  return [...added, ...misses, ...notes].map((line) =>
    line.replace("have `--fill` add them", "tick “Add things”"),
  );
}

/** The length at the top of Balance. Gives what paces the game to a length. */
export function bindPacer(design: Design): (length: string) => Promise<void> {
  const { project } = design;
  const pacer = new WorkerClient(true);
  const length = part<HTMLInputElement>("length");
  const visits = part<HTMLSelectElement>("visits");
  const close = (): void => {
    pacer.stop();
    part("tuning").replaceChildren();
  };
  const apply = (before: Contents, pacing: Pacing): void => {
    project.change(withFiles(before, pacing.files), "pacing");
    offerUndo("The game has its new numbers.", project, before);
    show(
      pacing.verdict,
      ...paragraphs(accountOf(pacing)),
      actions("Close", close),
      ...changesTable(["Number", "Was", "Is"], pacing.changes),
    );
  };
  const pace = async (text: string): Promise<void> => {
    const wish = wishFor(text, Number(visits.value), part<HTMLInputElement>("fill").checked);
    const { contents } = project;
    pacer.stop();
    show(
      `Making the game last ${showSeconds(wish.length)}…`,
      make("progress", { ariaLabel: "Pacing" }),
      actions("Stop", close),
    );
    performance.mark("pace");
    try {
      const pacing = await pacer.ask("bots.pace", wish, contents);
      performance.mark("paced");
      if (pacing.misses.length === 0) return apply(contents, pacing);
      const anyway = button("Apply anyway", () => apply(contents, pacing));
      const changes = changesTable(["Number", "Now", "Would be"], pacing.changes);
      show(
        `This is the nearest. ${pacing.verdict}`,
        ...paragraphs(accountOf(pacing)),
        actions("Leave it", close, anyway),
        ...changes,
      );
    } catch (error) {
      if (!(error instanceof Stopped)) show(reason(error), actions("Close", close));
    }
  };
  const drawVisits = (): void => {
    part("visits-label").hidden = (readSeconds(length.value) ?? 0) < DAY;
  };
  length.oninput = drawVisits;
  part("pacing").onsubmit = (event) => {
    event.preventDefault();
    orTell(() => pace(length.value))();
  };
  project.onChange(() => pacer.stop());
  let written = "";
  design.onChange(() => {
    const [player] = Object.values(tableOf(design.at(["balance", "players"]))).map(tableOf);
    const now = `${lengthOf(design)} ${player?.visits}`;
    if (now === written) return;
    written = now;
    length.value = lengthOf(design);
    visits.value = String(Math.min(Number(player?.visits ?? 3), 5));
    drawVisits();
  });
  return pace;
}

/** The middle of the ending's target, or else the time that the bots play. */
export function lengthOf(design: Design): string {
  const balance = tableOf(design.at(["balance"]));
  const ending = design
    .inSection("milestones")
    .find(({ id }) => design.at(["milestones", id, "ending"]));
  const tables = [...Object.values(tableOf(balance.players)).map(tableOf), balance];
  const target = tables.map(({ targets }) => tableOf(targets)[ending?.id ?? ""]).find(Boolean);
  const times = listOf(target ?? balance.duration ?? "1h").map(
    (time) => readSeconds(String(time), "en") ?? Number(time),
  );
  const middle = times.reduce((sum, time) => sum + time, 0) / times.length || 3_600;
  const unit = middle >= DAY ? 3_600 : 60;
  return showSeconds(Math.round(middle / unit) * unit);
}
