import { make } from "./dom.ts";
import type { Strip } from "./strip.ts";

/** Shows errors over the game, and a sign of each kind of trouble in the strip. */
export class Problems {
  private readonly errors = make("dialog", {
    className: "errors",
    ariaLabel: "Mistakes",
  });
  private readonly broken = make("button", {
    className: "sign",
    hidden: true,
    onclick: () => this.raise(),
  });
  private readonly stopped = make(
    "p",
    { className: "sign", role: "status", hidden: true },
    "The server has stopped",
  );
  private readonly warnings = make("details", { className: "warnings", hidden: true });
  private fromBuild: string[] = [];
  private fromPlay: string[] = [];

  constructor(root: ShadowRoot, strip: Strip) {
    root.append(this.errors);
    strip.element.append(this.stopped, this.broken, this.warnings);
    // Of two dialogs, the one that was opened last is on top.
    const stayOnTop = new MutationObserver(() => this.errors.open && this.raise());
    stayOnTop.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  }

  showBuild(errors: string[], warnings: string[]): void {
    const title = `The theme has ${errors.length === 1 ? "a mistake" : `${errors.length} mistakes`}`;
    const hide = make("button", { onclick: () => this.errors.close() }, "Hide");
    const heading = make("header", {}, make("h2", {}, title), hide);
    const advice = make("p", {}, "Mend it and save. Your game carries on underneath.");
    this.errors.replaceChildren(
      make("section", { role: "alert" }, heading, ...errors.map(block), advice),
    );
    this.broken.textContent = `Broken: ${errors.length} to mend`;
    this.broken.hidden = errors.length === 0;
    this.stopped.hidden = true;
    if (errors.length > 0) this.raise();
    else this.errors.close();
    this.fromBuild = warnings;
    this.showWarnings();
  }

  showStopped(): void {
    this.stopped.hidden = false;
  }

  private raise(): void {
    this.errors.close();
    this.errors.showModal();
  }

  showPlay(warnings: string[]): void {
    this.fromPlay = warnings;
    this.showWarnings();
  }

  private showWarnings(): void {
    const all = [...this.fromBuild, ...this.fromPlay];
    const summary = make("summary", {}, all.length === 1 ? "1 warning" : `${all.length} warnings`);
    this.warnings.replaceChildren(summary, make("div", {}, ...all.map(block)));
    this.warnings.hidden = all.length === 0;
  }
}

function block(message: string): HTMLElement {
  const [title = "", ...rest] = message.split("\n");
  return make("pre", { tabIndex: 0 }, make("b", {}, title), `\n${rest.join("\n")}`);
}
