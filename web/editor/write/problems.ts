import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Location, Problem } from "../../generated/messages.ts";
import { button, make, part, prose } from "../dom.ts";
import { openHelp, placeOfProblem } from "../help.tsx";
import type { Contents } from "../project/contents.ts";
import { nameOf } from "./names.ts";
import { toRange } from "./positions.ts";
import type { Source } from "./source.ts";

/** Marks the problems of `contents` in the text, and lists them under it with their fixes. */
export function showProblems(source: Source, contents: Contents, problems: Problem[]): void {
  const link = (location: Location): HTMLElement =>
    button(nameOf(location, source.path), () => source.show(location), "link");
  const explain = (problem: Problem): HTMLElement => {
    const { message, hints, related, fixes } = problem;
    const mend = ({ title, edits }: Problem["fixes"][0]): HTMLElement => {
      const act = (): unknown => source.apply(contents, edits) && source.view.focus();
      const fix = button("", act, "fix");
      fix.append(...prose(title));
      return fix;
    };
    return make(
      "div",
      { className: "explained" },
      make("p", { className: "cause" }, ...prose(message)),
      ...hints.map((hint) => make("p", {}, ...prose(hint))),
      ...related.map((other) => make("p", {}, link(other.location), " ", ...prose(other.message))),
      ...fixes.map(mend),
      button("In the manual", () => openHelp(placeOfProblem(problem)), "link"),
    );
  };
  const row = (problem: Problem): HTMLElement => {
    const kind = make("span", { className: "unseen" }, problem.isError ? "Mistake" : "Warning");
    const className = problem.isError ? "is-error" : "is-warning";
    return make(
      "li",
      { className },
      kind,
      problem.location ? link(problem.location) : "",
      explain(problem),
    );
  };
  const mark = (problem: Problem): Diagnostic[] => {
    if (problem.location?.path !== source.path) return [];
    const severity = problem.isError ? "error" : "warning";
    const range = toRange(source.view.state.doc, problem.location);
    return [
      { ...range, severity, message: problem.message, renderMessage: () => explain(problem) },
    ];
  };

  const errors = problems.filter(({ isError }) => isError);
  const warnings = problems.filter(({ isError }) => !isError);
  const counts = [counted(errors.length, "mistake"), counted(warnings.length, "warning")].flat();
  part("problem-count").textContent = counts.join(" and ") || "No mistakes";
  part("problems").dataset.level =
    errors.length > 0 ? "bad" : warnings.length > 0 ? "fair" : "good";
  part("problem-list").replaceChildren(...[...errors, ...warnings].map(row));
  source.view.dispatch(setDiagnostics(source.view.state, problems.flatMap(mark)));
}

function counted(count: number, noun: string): string[] {
  return count === 0 ? [] : [`${count} ${noun}${count === 1 ? "" : "s"}`];
}
