/** What CodeMirror does for any file. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { css } from "@codemirror/legacy-modes/mode/css";
import { jinja2 } from "@codemirror/legacy-modes/mode/jinja2";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { isTheme } from "../project/contents.ts";
import { isolatedStrings } from "./direction.ts";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: "is-comment" },
  { tag: tags.string, class: "is-string" },
  { tag: tags.number, class: "is-number" },
  { tag: [tags.atom, tags.keyword, tags.tagName], class: "is-heading" },
]);

/** A quote that is left open ends with its line, or the colours of all below it would flip. */
const TOML: typeof toml = {
  ...toml,
  token(stream, state) {
    const quoting = state as { inString: boolean; stringType: string };
    if (stream.sol() && quoting.stringType.length === 1) quoting.inString = false;
    return toml.token(stream, state);
  },
};

export function basics(path: string): Extension {
  const mode = isTheme(path) ? TOML : /\.css$/i.test(path) ? css : jinja2;
  return [
    lineNumbers(),
    lintGutter(),
    highlightActiveLine(),
    highlightSpecialChars(),
    history(),
    EditorView.inputHandler.of(typeOverQuote),
    closeBrackets(),
    StreamLanguage.define(mode),
    syntaxHighlighting(COLOURS),
    EditorView.lineWrapping,
    isolatedStrings,
    EditorView.contentAttributes.of({ "aria-label": `The text of ${path}`, tabindex: "0" }),
    EditorView.domEventHandlers({
      // A dropped file joins the project, and not the text.
      drop: (event) => Boolean(event.dataTransfer?.files.length),
      beforeinput: insertLines,
    }),
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
  ];
}

/** Someone who types a name between quotes tends to end it with one. */
function typeOverQuote(view: EditorView, from: number, to: number, text: string): boolean {
  const line = view.state.doc.lineAt(from);
  const before = line.text.slice(0, from - line.from);
  const isAtEnd = /=\s*"[^"\\]+$/.test(before) && view.state.sliceDoc(from, from + 1) === '"';
  if (text !== '"' || from !== to || !isAtEnd) return false;
  view.dispatch({ selection: { anchor: from + 1 } });
  return true;
}

/**
 * Dictation and phones' keyboards can insert several lines at once. Read back from the page, that
 * joins the two lines above the part that CodeMirror has drawn.
 */
function insertLines({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || !data?.includes("\n")) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input", scrollIntoView: true });
  return true;
}
