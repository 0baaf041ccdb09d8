/** Completion and hover, from the engine. */

import { autocompletion, type CompletionSource, startCompletion } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import {
  activateHover,
  type EditorView,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";
import { button, make, orTell, prose } from "../dom.ts";
import { adviser } from "../engine/helper.ts";
import type { Completion } from "../engine/questions.ts";
import type { Names } from "./names.ts";
import { toRange } from "./places.ts";
import type { Source } from "./source.ts";

/** Ids are wanted more often than the language's own words. */
const BOOSTS: Partial<Record<Completion["sort"], number>> = { id: 1, word: -1 };

export function assist(source: Source, names: Names): Extension {
  const command = (key: string, act: (view: EditorView) => unknown) => ({
    key,
    run: (view: EditorView): boolean => Boolean(orTell(() => act(view))()),
  });
  // CodeMirror drops an answer that comes after any redraw, so for a key it is fetched first.
  let fetched: Tooltip | null = null;
  const explain = async (view: EditorView): Promise<void> => {
    const { head } = view.state.selection.main;
    fetched = await tooltip(source, names, head);
    if (fetched) activateHover(view, head, 1);
    fetched = null;
  };
  return [
    autocompletion({ override: [completions(source)], icons: false }),
    hoverTooltip((_, offset) => fetched ?? tooltip(source, names, offset), { hideOnChange: true }),
    keymap.of([
      command("F1", explain),
      command("F2", () => names.rename(source.spot())),
      command("F12", () => names.goToDefinition(source.spot())),
      command("Shift-F12", () => names.listUses(source.spot())),
      command("Alt-/", startCompletion),
    ]),
  ];
}

function completions(source: Source): CompletionSource {
  return async (context) => {
    if (!context.explicit && !context.matchBefore(/[A-Za-z_]\w*|[.[]/)) return null;
    const asking = adviser.ask(
      "source.complete",
      source.spot(context.pos),
      source.project.contents,
    );
    const found = await asking.catch(() => null);
    if (!found) return null;
    const options = found.items.map(({ label, name, sort, detail, help, text }) => ({
      // What is typed is matched against this.
      label: `${label} ${name}`.trimEnd(),
      displayLabel: label,
      detail,
      apply: text.endsWith("(") ? callOf(text) : text,
      boost: BOOSTS[sort],
      info: help ? () => make("p", {}, ...prose(help)) : undefined,
    }));
    const { from } = toRange(context.state.doc, found.place);
    return { from, to: context.pos, options, validFor: /^\w*$/ };
  };
}

/** Writes both brackets, as typing the first would, with the cursor between them. */
function callOf(opening: string) {
  return (view: EditorView, _: unknown, from: number, to: number): void => {
    const selection = { anchor: from + opening.length };
    view.dispatch({ changes: { from, to, insert: `${opening})` }, selection });
  };
}

async function tooltip(source: Source, names: Names, offset: number): Promise<Tooltip | null> {
  const [spot, { contents }] = [source.spot(offset), source.project];
  const hover = await adviser.ask("source.hover", spot, contents).catch(() => null);
  if (!hover || contents !== source.project.contents) return null;
  const lines = hover.lines.map((line) => make("p", {}, ...prose(line)));
  const dom = make("div", { className: "hover" }, make("strong", {}, hover.title), ...lines);
  if (hover.isId) {
    const actions = [
      button("Go to it", () => names.goToDefinition(spot)),
      button("Find uses", () => names.listUses(spot)),
      button("Rename", () => names.rename(spot)),
    ];
    dom.append(make("div", {}, ...actions));
  }
  const { from, to } = toRange(source.view.state.doc, hover.place);
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}
