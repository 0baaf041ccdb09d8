import { type Contents, texts, withFiles } from "../project/contents.ts";
import type { Project } from "../project/project.ts";

/** Each file has an undo of its own. This has a change of several undone, and redone, in all. */
export class JointChanges {
  /** The project on either side of each, both ways round. */
  private readonly sides: [from: Contents, to: Contents][] = [];

  constructor(private readonly project: Project) {
    project.onChange((before) => {
      const after = project.contents;
      if (changed(before, after).length > 1) this.sides.unshift([before, after], [after, before]);
    });
  }

  /** Call it when an undo or a redo has changed `path` from `old`. It spares files typed in since. */
  complete(path: string, old: string): void {
    const { contents } = this.project;
    const [from, to] =
      this.sides.find(
        ([from, to]) =>
          from.files.get(path) === old && to.files.get(path) === contents.files.get(path),
      ) ?? [];
    if (!from || !to) return;
    const rest = changed(from, to).filter(
      ([other]) => contents.files.get(other) === from.files.get(other),
    );
    if (rest.length > 0) this.project.change(withFiles(contents, rest));
  }
}

function changed(from: Contents, to: Contents): [string, string][] {
  return texts(to).filter(([path, text]) => text !== from.files.get(path));
}
