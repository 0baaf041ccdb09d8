import { around, marked, onPress } from "./dom.ts";

/** What the stylesheet cannot do by itself. */
export function bindLayout(): void {
  // Without these, as in Safari before 16.4, the stylesheet goes by its guesses.
  for (const [element, name] of document.adoptedStyleSheets ? marked("measure") : []) {
    const sheet = new CSSStyleSheet();
    document.adoptedStyleSheets.push(sheet);
    const tell = (): void => sheet.replaceSync(`:root{--${name}-height:${element.offsetHeight}px}`);
    new ResizeObserver(tell).observe(element);
  }
  onPress("unfold", (_, button) => {
    const isFolded = around(button, "folds")?.classList.toggle("is-folded");
    button.setAttribute("aria-expanded", String(!isFolded));
  });
}
