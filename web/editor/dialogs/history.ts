import { button, make, moment, onPress, part, tell } from "../dom.ts";
import { type Contents, texts } from "../project/contents.ts";
import type { Keeper } from "../storage/keeper.ts";
import * as library from "../storage/library.ts";
import { confirmed } from "./ask.ts";

const MOST_LINES = 6;

/** The list of earlier versions, each with how it differs from today's. */
export function bindHistory(keeper: Keeper): void {
  const { project } = keeper;
  const dialog = part<HTMLDialogElement>("history");
  const draw = (version: library.Version & { step?: string }, contents?: Contents): HTMLElement => {
    const restore = button("Go back to this", async () => {
      project.change(contents ?? (await library.read(project.id, version)), "going back");
      dialog.close();
      tell("This is the earlier version. The one that you left is in the history too.");
    });
    const when = make("strong", {}, moment(version.at));
    const why = make("span", {}, version.step ? `Before ${version.step}` : "While you typed");
    const heading = make("div", {}, make("p", {}, when, why), restore);
    return make("li", {}, heading, differences(version, project.contents));
  };
  const drawAll = async (): Promise<void> => {
    await keeper.settled();
    const stored = await library.history(project.id).catch(() => []);
    const unstored = keeper.earlier.map(({ contents, at, step }) =>
      draw({ ...library.version(contents, at), step }, contents),
    );
    const rows = [...unstored.reverse(), ...stored.map((version) => draw(version))];
    part("history-list").replaceChildren(...rows);
    part("history-empty").hidden = rows.length > 0;
    const current = new Set(library.version(project.contents, 0).assets.map(([, key]) => key));
    part("history-pictures").hidden = stored.every(({ assets }) =>
      assets.every(([, key]) => current.has(key)),
    );
  };
  onPress("open-history", async () => {
    await drawAll();
    dialog.showModal();
  });
  onPress("forget-pictures", async () => {
    const words =
      "Earlier versions keep their text, and lose the pictures and fonts that you have removed since.";
    if (!(await confirmed("Free their room?", words, "Free it"))) return;
    await library.forgetRemovedAssets(project.id);
    await drawAll();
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
