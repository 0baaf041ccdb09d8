import type { Contents } from "./contents.ts";
import type { Project } from "./project.ts";

const MOST_STEPS = 200;
/** Keys that come closer together than this are one step. */
const TYPING_MS = 1_000;

/** Undo and Redo for the forms, whose edits may be in any file. */
export class Steps {
  private readonly past: Contents[] = [];
  private readonly future: Contents[] = [];
  private isStepping = false;

  constructor(
    private readonly project: Project,
    isTyping: () => boolean,
  ) {
    let typedAt = 0;
    project.onChange((before) => {
      if (this.isStepping) return;
      if (!isTyping() || Date.now() - typedAt > TYPING_MS) this.past.push(before);
      typedAt = isTyping() ? Date.now() : 0;
      this.past.splice(0, this.past.length - MOST_STEPS);
      this.future.length = 0;
    });
  }

  undo(): void {
    this.step(this.past, this.future);
  }

  redo(): void {
    this.step(this.future, this.past);
  }

  private step(from: Contents[], to: Contents[]): void {
    const contents = from.pop();
    if (!contents) return;
    to.push(this.project.contents);
    this.isStepping = true;
    this.project.change(contents);
    this.isStepping = false;
    this.project.settle();
  }
}
