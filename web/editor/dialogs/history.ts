import { button, make, moment, onPress, part, tell } from "../dom.ts";
import type { Contents } from "../project/contents.ts";
import type { Keeper } from "../storage/keeper.ts";
import * as library from "../storage/library.ts";
import { confirmed } from "./ask.ts";

const MOST_LINES = 6;

interface Entry {
  version: library.Version & { step?: string };
  /** Of one that is not stored yet. */
  contents?: Contents;
}

/** The list of earlier versions, each with how it differs from today's. */
export function bindHistory(keeper: Keeper): void {
  const { project } = keeper;
  const dialog = part<HTMLDialogElement>("history");
  const draw = ({ version, contents }: Entry, older?: Entry): HTMLElement => {
    const restore = button("Go back to this", async () => {
      project.change(contents ?? (await library.read(project.id, version)), "going back");
      dialog.close();
      tell("This is the earlier version. The one that you left is in the history too.");
    });
    const when = make("strong", {}, moment(version.at));
    const why = make("span", {}, version.step ? `Before ${version.step}` : "While you typed");
    const heading = make("div", {}, make("p", {}, when, why), restore);
    return make("li", {}, heading, differences(version, project.contents, older?.version));
  };
  const drawAll = async (): Promise<void> => {
    await keeper.settled();
    const stored = await library.history(project.id).catch(() => []);
    const unstored = keeper.earlier.map(({ contents, at, step }) => ({
      version: { ...library.version(contents, at), step },
      contents,
    }));
    const entries: Entry[] = [...unstored.reverse(), ...stored.map((version) => ({ version }))];
    const rows = entries.map((entry, index) => draw(entry, entries[index + 1]));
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

/** What is new since the `older` version comes first, or after a deletion all would read alike. */
function differences(version: library.Version, now: Contents, older = version): HTMLElement {
  const then = linesOf(version);
  const today = linesOf(library.version(now, 0));
  const before = linesOf(older);
  const brought = [...then].filter((line) => !today.has(line));
  brought.sort((a, b) => Number(before.has(a)) - Number(before.has(b)));
  const taken = [...today].filter((line) => !then.has(line));
  return make(
    "div",
    { className: "lines" },
    ...firstFew(brought, "ins"),
    ...firstFew(taken, "del"),
  );
}

function linesOf({ texts, assets }: library.Version): Set<string> {
  const paths = [...texts, ...assets].map(([path]) => path);
  return new Set([...texts.flatMap(([, text]) => placedLines(text)), ...paths]);
}

function firstFew(lines: string[], tag: "ins" | "del"): HTMLElement[] {
  const shown = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines;
  return shown.map((line) => make(tag, {}, line));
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
