/** A picker beside each colour of a theme. */

import {
  Decoration,
  type EditorView,
  MatchDecorator,
  ViewPlugin,
  WidgetType,
} from "@codemirror/view";
import { make } from "../dom.ts";

const COLOUR = /\b(background|text|accent)\s*=\s*["']([^"'\n]{3,40})(?=["'])/g;
const canvas = document.createElement("canvas").getContext("2d");

/** The picker takes only `#rrggbb`, which is how a canvas gives back any solid colour. */
export function toHex(colour: string): string | undefined {
  if (!canvas || !CSS.supports("color", colour)) return;
  canvas.fillStyle = colour;
  return /^#/.test(canvas.fillStyle) ? canvas.fillStyle : undefined;
}

class Picker extends WidgetType {
  constructor(
    private readonly key: string,
    private readonly hex: string,
  ) {
    super();
  }

  toDOM(view: EditorView): HTMLElement {
    const input = make("input", { type: "color", className: "picker", tabIndex: -1 });
    input.oninput = () => {
      const from = view.posAtDOM(input) + 1;
      const to = from + view.state.sliceDoc(from, view.state.doc.lineAt(from).to).search(/["']|$/);
      view.dispatch({ changes: { from, to, insert: input.value }, userEvent: "input.type" });
    };
    this.updateDOM(input);
    return input;
  }

  /** The same element must stay, or the browser would close its picker at each change. */
  override updateDOM(input: HTMLElement): boolean {
    Object.assign(input, { value: this.hex, ariaLabel: `Choose the ${this.key} colour` });
    return true;
  }
}

const finder = new MatchDecorator({
  regexp: COLOUR,
  decorate(add, _, to, [, key = "", colour = ""]) {
    const hex = toHex(colour);
    const quote = to - colour.length - 1;
    if (hex) add(quote, quote, Decoration.widget({ widget: new Picker(key, hex), side: -1 }));
  },
});

export const colourPickers = ViewPlugin.define(
  (view) => ({
    pickers: finder.createDeco(view),
    update(update) {
      this.pickers = finder.updateDeco(update, this.pickers);
    },
  }),
  { decorations: ({ pickers }) => pickers },
);
