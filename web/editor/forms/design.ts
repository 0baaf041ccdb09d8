import type { Edited, FormEdit, Language, Problem } from "../../generated/messages.ts";
import { reason, tell } from "../dom.ts";
import { WorkerClient } from "../engine/client.ts";
import { type Contents, withFiles } from "../project/contents.ts";
import type { Project } from "../project/project.ts";
import { isPublished } from "../project/released.ts";
import {
  entryShape,
  type Json,
  type Path,
  type Shape,
  type Table,
  tableOf,
  valueAt,
  withPath,
  words,
} from "./shapes.ts";

export interface Thing {
  section: string;
  id: string;
  name: string;
  /** The series that it is a copy of. */
  series?: string;
}

/** The game as forms see it. The text stays the only truth: this is read from it, and edits it. */
export class Design {
  language: Language = { schema: "{}", sections: [], languages: [], functions: [] };
  schema: Shape = {};
  /** `undefined` until it is read, and `null` while the text is too broken for that. */
  document: Table | null | undefined;
  things: Thing[] = [];
  problems: [Problem, Path][] = [];
  /** What `problems` are of. */
  basis: Contents | undefined;
  isAdding = false;
  private readonly engine = new WorkerClient();
  private readonly listeners: ((done?: Edited) => void)[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  /** Of the edits in the queue, since a field may still hold an id that one of them has changed. */
  private renames = new Map<string, string>();
  private readonly reread: () => void;

  constructor(readonly project: Project) {
    this.reread = project.follow(() => this.read().catch((error) => tell(reason(error))));
  }

  onChange(listener: (done?: Edited) => void): void {
    this.listeners.push(listener);
  }

  /** Those of the schema whose entries have ids, in its order. */
  get sections(): string[] {
    const entries = Object.entries(this.schema.properties ?? {});
    return entries.filter(([, shape]) => entryShape(shape)?.properties).map(([key]) => key);
  }

  get mainCurrency(): string {
    return String(this.at(["game", "currency"]) ?? this.inSection("currencies")[0]?.id ?? "");
  }

  at(path: Path): Json | undefined {
    return valueAt(this.document, path);
  }

  find(id: string): Thing | undefined {
    return this.things.find((thing) => thing.id === id);
  }

  inSection(...sections: string[]): Thing[] {
    return this.things.filter(({ section }) => sections.includes(section));
  }

  /** It shows at once, and is taken back if the engine refuses it. */
  put(path: Path, value: Json | undefined): Promise<Edited | undefined> {
    this.document &&= withPath(this.document, path, value);
    const [section = "", id = "", key] = path;
    const isName =
      key === "name" && path.length === 3 && this.find(id) && typeof value === "string";
    return this.edit(() => {
      const present = this.renames.get(id) ?? id;
      if (isName) return [{ name: [section, present, value] }];
      return [
        {
          put: [
            path.map((key, index) => (index === 1 ? present : key)),
            JSON.stringify(value ?? null),
          ],
        },
      ];
    });
  }

  /** As one step of Undo. `step` names it, if it deserves a version in the history. */
  edit(edits: FormEdit[] | (() => FormEdit[]), step?: string): Promise<Edited | undefined> {
    this.waiting++;
    const done = this.queue.then(() => this.send(Array.isArray(edits) ? edits : edits(), step));
    const told = done.catch((error) => void tell(reason(error)));
    this.queue = told.then(() => {
      this.isAdding = false;
      if (--this.waiting === 0) this.reread();
    });
    this.announce();
    return told;
  }

  private async send(edits: FormEdit[], step?: string): Promise<Edited> {
    const { project } = this;
    const { contents } = project;
    performance.mark("form-edit");
    this.isAdding = edits.some((edit) => "add" in edit || "duplicate" in edit);
    if (this.isAdding) this.announce();
    const done = await this.engine.ask(
      "form.edit",
      { edits, isPublished: isPublished(project.id) },
      contents,
    );
    if (contents !== project.contents) return this.send(edits, step);
    for (const [old, id] of done.renames) {
      this.renames.set(old, id);
      this.renames.delete(id);
    }
    this.announce(done);
    if (done.files.length > 0) project.change(withFiles(contents, done.files), step);
    project.settle();
    return done;
  }

  private async read(): Promise<void> {
    const { contents } = this.project;
    if (this.language.sections.length === 0) {
      this.language = await this.engine.ask("form.language", null, contents);
      this.schema = JSON.parse(this.language.schema);
      performance.mark("form-language");
    }
    if (this.waiting > 0) return;
    // The first list does not wait for the problems.
    const wantsProblems = this.document !== undefined;
    const reading = await this.engine.ask("form.read", wantsProblems, contents);
    if (this.waiting > 0 || contents !== this.project.contents) return;
    this.renames = new Map();
    this.document = JSON.parse(reading.document ?? "null");
    this.problems = reading.problems;
    this.basis = contents;
    this.things = this.thingsOf(new Map(reading.names), new Map(reading.copies));
    this.announce();
    if (wantsProblems) return;
    performance.mark("form");
    await this.read();
  }

  private thingsOf(names: Map<string, string>, copies: Map<string, string>): Thing[] {
    const things: Thing[] = [];
    const copiesOf = Map.groupBy(copies.keys(), (id) => copies.get(id));
    for (const section of this.sections) {
      for (const [id, table] of Object.entries(tableOf(this.at([section])))) {
        if (copies.has(id)) continue;
        const written = String(tableOf(table).name ?? "{");
        things.push({
          section,
          id,
          name: names.get(id) ?? (written.includes("{") ? words(id) : written),
        });
        for (const copy of copiesOf.get(id) ?? []) {
          things.push({ section, id: copy, name: names.get(copy) ?? words(copy), series: id });
        }
      }
    }
    return things;
  }

  private announce(done?: Edited): void {
    for (const listener of this.listeners) listener(done);
  }
}
