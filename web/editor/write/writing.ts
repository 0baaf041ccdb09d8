import type { Heading, Problem } from "../../generated/messages.ts";
import { part, reason } from "../dom.ts";
import { adviser } from "../engine/client.ts";
import { type Contents, isTheme, texts } from "../project/contents.ts";
import type { Project } from "../project/project.ts";
import { assist } from "./assist.ts";
import { colourPickers } from "./colours.ts";
import { bindMenu } from "./menu.ts";
import { Names } from "./names.ts";
import { showProblems } from "./problems.ts";
import { Source } from "./source.ts";

/** The text of the game: its toolbar, its text and its problems. */
export class Writing {
  readonly source: Source;
  private outline: Heading[] = [];
  /** A template's mistakes are found only by a build. */
  private built: { contents: Contents; problems: Problem[] } | undefined;
  private readonly recheck: () => void;

  constructor(private readonly project: Project) {
    const source = new Source(project, part("source"));
    const names = new Names(source);
    this.source = source;
    source.extensions = (path) => (isTheme(path) ? [assist(source, names), colourPickers] : []);
    source.open(project.contents.main);
    this.recheck = project.follow(() => this.check());
    this.bindToolbar();
  }

  /** Call it when another file has been opened. */
  refresh(): void {
    this.drawFiles();
    this.recheck();
  }

  noteBuild(contents: Contents, problems: Problem[]): void {
    const isOfTemplate = ({ location, code }: Problem): boolean =>
      !location || !isTheme(location.path) || code === "untranslated";
    this.built = problems.some(isOfTemplate) ? { contents, problems } : undefined;
    if (this.built) this.recheck();
  }

  private async check(): Promise<void> {
    if (part("write").dataset.view !== "text") return;
    const { contents } = this.project;
    const { path } = this.source;
    try {
      const { problems, outline } = await adviser.ask("source.check", path, contents);
      if (contents !== this.project.contents || path !== this.source.path) return;
      this.outline = outline;
      showProblems(
        this.source,
        contents,
        this.built?.contents === contents ? this.built.problems : problems,
      );
      performance.mark("problems");
    } catch (error) {
      const failure = { isError: true, code: "", message: reason(error), location: null };
      showProblems(this.source, contents, [{ ...failure, hints: [], related: [], fixes: [] }]);
    }
  }

  private bindToolbar(): void {
    const { source } = this;
    bindMenu("go-to", () =>
      this.outline.map(({ section, id, name }) => ({
        label: name ?? id ?? section,
        detail: name ? (id ?? "") : "",
        isInner: id !== null,
        act: () => this.goTo(section, id),
      })),
    );
    const files = part<HTMLSelectElement>("open-file-name");
    files.onchange = () => source.open(files.value);
    this.project.onChange(
      (before) => before.files.size !== this.project.contents.files.size && this.drawFiles(),
    );
    this.drawFiles();
  }

  private drawFiles(): void {
    const { path: open } = this.source;
    const paths = texts(this.project.contents).map(([path]) => path);
    const files = part("open-file-name");
    files.replaceChildren(
      ...paths.sort().map((path) => new Option(path, path, false, path === open)),
    );
    files.hidden = paths.length < 2;
    for (const id of ["go-to", "rename", "find-uses"])
      part(id).toggleAttribute("disabled", !isTheme(open));
  }

  /** The menu may be older than the text, so the location is asked for anew. */
  private async goTo(section: string, id: string | null): Promise<void> {
    const { outline } = await adviser.ask("source.check", this.source.path, this.project.contents);
    const heading = outline.find((it) => it.section === section && it.id === id);
    if (!heading) throw new Error(`\`${id ?? section}\` is no longer in this file.`);
    this.source.show(heading.location);
  }

  /** Has the name of a thing that was just added ready to be typed over. */
  selectNameOf(section: string, id: string): void {
    const text = this.source.view.state.doc.toString();
    const [start, name = ""] =
      new RegExp(`^[^]*?\\[${section}\\.${id}\\]\\nname = "(?=(.*)")`).exec(text) ?? [];
    if (start) this.source.select({ from: start.length, to: start.length + name.length });
  }
}
