import { make } from "./dom.ts";

/** Shows errors over the game, and warnings in a corner. */
export class Problems {
  private readonly errors = make("div", { className: "errors", role: "alert", hidden: true });
  private readonly warnings = make("details", { className: "warnings", hidden: true });
  private fromBuild: string[] = [];
  private fromPlay: string[] = [];

  constructor(root: ShadowRoot) {
    root.append(this.errors, this.warnings);
  }

  showBuild(errors: string[], warnings: string[]): void {
    const count = errors.length === 1 ? "a mistake" : `${errors.length} mistakes`;
    const hide = make("button", { onclick: () => this.errors.toggleAttribute("hidden") }, "Hide");
    const heading = make("header", {}, make("h2", {}, `The theme has ${count}`), hide);
    const advice = make("p", {}, "Mend it and save. Your game carries on underneath.");
    this.errors.replaceChildren(make("section", {}, heading, ...errors.map(block), advice));
    this.errors.hidden = errors.length === 0;
    this.fromBuild = warnings;
    this.showWarnings();
  }

  showPlay(warnings: string[]): void {
    this.fromPlay = warnings;
    this.showWarnings();
  }

  private showWarnings(): void {
    const all = [...this.fromBuild, ...this.fromPlay];
    const summary = make("summary", {}, all.length === 1 ? "1 warning" : `${all.length} warnings`);
    this.warnings.replaceChildren(summary, ...all.map(block));
    this.warnings.hidden = all.length === 0;
  }
}

function block(message: string): HTMLElement {
  const [title = "", ...rest] = message.split("\n");
  return make("pre", { tabIndex: 0 }, make("b", {}, title), `\n${rest.join("\n")}`);
}
