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
import type { Completion } from "../../generated/messages.ts";
import { button, make, orTell, prose } from "../dom.ts";
import { adviser } from "../engine/client.ts";
import type { Names } from "./names.ts";
import { toRange } from "./positions.ts";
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
      command("F2", () => names.rename(source.cursor())),
      command("F12", () => names.goToDefinition(source.cursor())),
      command("Shift-F12", () => names.listUses(source.cursor())),
      command("Alt-/", startCompletion),
    ]),
  ];
}

function completions(source: Source): CompletionSource {
  return async (context) => {
    if (!context.explicit && !context.matchBefore(/[A-Za-z_]\w*|[.[]/)) return null;
    const asking = adviser.ask(
      "source.complete",
      source.cursor(context.pos),
      source.project.contents,
    );
    const found = await asking.catch(() => null);
    if (!found) return null;
    // With nothing left to add, Enter has to make a new line.
    const typed = context.matchBefore(/\w+/)?.text;
    if (!context.explicit && found.items.some(({ text }) => text === typed)) return null;
    const options = found.items.map(({ label, name, sort, detail, help, text }) => ({
      // What is typed is matched against this.
      label: `${label} ${name}`.trimEnd(),
      displayLabel: label,
      detail,
      apply: text.endsWith("(") ? callOf(text) : text,
      boost: BOOSTS[sort],
      info: help ? () => make("p", {}, ...prose(help)) : undefined,
    }));
    const { from } = toRange(context.state.doc, found.location);
    const validFor = (word: string): boolean =>
      /^\w*$/.test(word) && !found.items.some(({ text }) => text === word);
    return { from, to: context.pos, options, validFor };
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
  const cursor = source.cursor(offset);
  const { contents } = source.project;
  const hover = await adviser.ask("source.hover", cursor, contents).catch(() => null);
  if (!hover || contents !== source.project.contents) return null;
  const lines = hover.lines.map((line) => make("p", {}, ...prose(line)));
  const dom = make("div", { className: "hover" }, make("strong", {}, hover.title), ...lines);
  if (hover.isId) {
    const actions = [
      button("Go to it", () => names.goToDefinition(cursor)),
      button("Find uses", () => names.listUses(cursor)),
      button("Rename", () => names.rename(cursor)),
    ];
    dom.append(make("div", {}, ...actions));
  }
  const { from, to } = toRange(source.view.state.doc, hover.location);
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}
