import { button, tell } from "../dom.ts";
import type { Contents } from "./contents.ts";
import type { Project } from "./project.ts";

/** Announces the change that has just been made to `before`, in any number of files. */
export function offerUndo(news: string, project: Project, before: Contents): void {
  const after = project.contents;
  const undo = (): void => {
    if (project.contents === after) project.change(before, "undoing");
    else
      tell(
        "You have changed more since, which that would undo too. History has the earlier version.",
      );
  };
  tell(news, button("Undo", undo));
}
