/** Right-to-left text keeps to its quotes, so that the signs around it stay in their places. */

import { Prec } from "@codemirror/state";
import { Decoration, Direction, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Thaana}\p{Script=Syriac}]/u;
const isolate = Decoration.mark({ attributes: { dir: "rtl" }, bidiIsolate: Direction.RTL });

const finder = new MatchDecorator({
  regexp: /"(?:[^"\\]|\\.)*"|'[^']*'/g,
  decorate(add, from, to, [text]) {
    if (RIGHT_TO_LEFT.test(text)) add(from + 1, to - 1, isolate);
  },
});

export const isolatedStrings = ViewPlugin.define(
  (view) => ({
    marks: finder.createDeco(view),
    update(update) {
      this.marks = finder.updateDeco(update, this.marks);
    },
  }),
  {
    provide(plugin) {
      const marks = (view: EditorView) => view.plugin(plugin)?.marks ?? Decoration.none;
      return Prec.lowest([
        EditorView.outerDecorations.of(marks),
        EditorView.bidiIsolatedRanges.of(marks),
      ]);
    },
  },
);
