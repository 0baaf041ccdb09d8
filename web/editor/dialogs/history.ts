import { button, make, moment, onPress, part, tell } from "../dom.ts";
import { type Contents, texts } from "../project/contents.ts";
import type { Keeper } from "../storage/keeper.ts";
import * as library from "../storage/library.ts";

const MOST_LINES = 6;

/** The list of earlier versions, each with how it differs from today's. */
export function bindHistory(keeper: Keeper): void {
  const { project } = keeper;
  const dialog = part<HTMLDialogElement>("history");
  const draw = (version: library.Earlier): HTMLElement => {
    const restore = button("Go back to this", async () => {
      project.change(await library.read(project.id, version), "going back");
      dialog.close();
      tell("This is the earlier version. The one that you left is in the history too.");
    });
    const when = make("strong", {}, moment(version.at));
    const why = make("span", {}, version.step ? `Before ${version.step}` : "While you typed");
    const heading = make("div", {}, make("p", {}, when, why), restore);
    return make("li", {}, heading, differences(version, project.contents));
  };
  onPress("open-history", async () => {
    await keeper.settled();
    const versions = await library.history(project.id).catch(() => []);
    part("history-list").replaceChildren(...versions.map(draw));
    part("history-empty").hidden = versions.length > 0;
    dialog.showModal();
  });
}

function differences(version: library.Version, now: Contents): HTMLElement {
  const linesOf = (files: [string, string][], assets: string[]): Set<string> =>
    new Set([...files.flatMap(([, text]) => placedLines(text)), ...assets]);
  const then = linesOf(
    version.texts,
    [...version.texts, ...version.assets].map(([path]) => path),
  );
  const today = linesOf(texts(now), [...now.files.keys()]);
  const only = (lines: Set<string>, others: Set<string>, tag: "ins" | "del"): HTMLElement[] => {
    const own = [...lines].filter((line) => !others.has(line));
    const shown = own.length > MOST_LINES ? [...own.slice(0, MOST_LINES - 1), "…"] : own;
    return shown.map((line) => make(tag, {}, line));
  };
  const lines = [...only(then, today, "ins"), ...only(today, then, "del")];
  return make("div", { className: "lines" }, ...lines);
}

/** Each after its header, since a `cost` alone could be anything's. */
function placedLines(text: string): string[] {
  let header = "";
  const lines = text.split("\n").filter((line) => line.trim());
  return lines.map((line) => {
    const own = /^\[[\w.]+\]/.exec(line)?.[0];
    header = own ?? header;
    return own ? line : `${header} ${line}`.trim();
  });
}
