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

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: "is-comment" },
  { tag: tags.string, class: "is-string" },
  { tag: tags.number, class: "is-number" },
  { tag: [tags.atom, tags.keyword, tags.tagName], class: "is-heading" },
]);

export function basics(path: string): Extension {
  const mode = isTheme(path) ? toml : /\.css$/i.test(path) ? css : jinja2;
  return [
    lineNumbers(),
    lintGutter(),
    highlightActiveLine(),
    highlightSpecialChars(),
    history(),
    closeBrackets(),
    StreamLanguage.define(mode),
    syntaxHighlighting(COLOURS),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": `The text of ${path}`, tabindex: "0" }),
    // A dropped file joins the project, and not the text.
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
  ];
}
