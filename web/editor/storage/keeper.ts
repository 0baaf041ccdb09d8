import { type Contents, difference, texts } from "../project/contents.ts";
import { Project, randomName } from "../project/project.ts";
import * as journal from "./journal.ts";
import * as library from "./library.ts";

/** While someone types, the history gains a version this often. */
const VERSION_MS = 60_000;
/** A change that removes more characters than this gets a version at once. */
const LARGE_CUT = 200;
const RETRY_MS = 5_000;

/** Saves every change of a project, and keeps its tabs in step. */
export class Keeper {
  /** Why the last save failed, while it is not stored. */
  trouble: string | undefined;
  onNews: () => void = () => {};
  copy: library.Stored["copy"];
  folder: library.Stored["folder"];
  private revision: string;
  private basis: string | undefined;
  private earlier: library.Saving["earlier"] = [];
  private versionAt = 0;
  private isDirty = false;
  private isAdopting = false;
  private saving: Promise<void> | undefined;
  private readonly tabs: BroadcastChannel;

  private constructor(
    readonly project: Project,
    stored?: library.Stored,
  ) {
    [this.basis, this.copy, this.folder] = [stored?.revision, stored?.copy, stored?.folder];
    this.revision = stored?.revision ?? randomName();
    project.changedAt = stored?.at ?? project.changedAt;
    this.tabs = new BroadcastChannel(`clicker-editor-${project.id}`);
    this.tabs.onmessage = () => this.catchUp();
    addEventListener("focus", () => this.catchUp());
    let lastChange = project.changedAt;
    project.onChange((before, step) => {
      if (!this.isAdopting) this.note(before, lastChange, step);
      lastChange = project.changedAt;
    });
    addEventListener("pagehide", () => this.isStored || journal.write(project));
    // Even after a download, which the page cannot see through to its end.
    addEventListener("beforeunload", (event) => this.trouble && event.preventDefault());
  }

  static create(title: string, contents: Contents): Keeper {
    const keeper = new Keeper(new Project(randomName(), title, contents));
    keeper.save();
    return keeper;
  }

  static async open(id: string): Promise<Keeper> {
    const stored = await library.find(id).catch(() => undefined);
    const note = journal.read(id);
    if (!stored && !note) {
      throw new Error("This browser has no such game. To send one, use the link under Publish.");
    }
    const contents = stored ? await library.read(id, stored) : { main: "", files: new Map() };
    const keeper = new Keeper(new Project(id, (stored ?? note)?.title ?? "", contents), stored);
    if (!note) return keeper;
    const pictures = [...contents.files].filter(([, body]) => typeof body !== "string");
    const noted = { main: note.main, files: new Map([...pictures, ...note.texts]) };
    if (!stored || note.at > stored.at) keeper.project.change(noted, stored && "the page closed");
    else {
      keeper.earlier.push({ contents: noted, at: note.at, step: "the page closed" });
      keeper.save();
    }
    return keeper;
  }

  get isStored(): boolean {
    return !this.isDirty && !this.saving;
  }

  /** Whether the last copy outside the browser has every change. */
  get isCopied(): boolean {
    return this.copy?.revision === this.revision;
  }

  /** Whether leaving the page might lose something. */
  get isAtRisk(): boolean {
    return this.trouble !== undefined && !this.isCopied;
  }

  /** Notes that a zip or a folder now holds these contents. */
  copied(contents: Contents): void {
    const revision = contents === this.project.contents ? this.revision : "";
    this.copy = { revision, at: Date.now() };
    this.save();
    this.onNews();
  }

  /** Ends once the browser has taken or refused all that there is to save. */
  save(): Promise<void> {
    this.isDirty = true;
    this.saving ??= this.write().finally(() => {
      this.saving = undefined;
      this.onNews();
    });
    return this.saving;
  }

  async settled(): Promise<void> {
    await this.saving;
  }

  private note(before: Contents, at: number, named?: string): void {
    const isCut = texts(before).some(
      ([path, text]) => lost(text, String(this.project.contents.files.get(path) ?? "")) > LARGE_CUT,
    );
    const step = named ?? (isCut ? "a large deletion" : undefined);
    if (before.files.size > 0 && (step || Math.abs(Date.now() - this.versionAt) > VERSION_MS)) {
      // Only now, since Firefox asks the user, who until now had nothing to lose.
      if (this.versionAt === 0) navigator.storage?.persist?.().catch(() => {});
      this.earlier.push({ contents: before, at, step });
      this.versionAt = Date.now();
    }
    this.revision = randomName();
    this.save();
  }

  private async write(): Promise<void> {
    while (this.isDirty) {
      this.isDirty = false;
      const { id, title, contents, changedAt: at } = this.project;
      const { revision, basis, copy, folder } = this;
      const earlier = this.earlier.splice(0);
      try {
        await library.save({
          about: { id, title, revision, copy, folder },
          contents,
          at,
          basis,
          earlier,
        });
      } catch (error) {
        if (!this.trouble) this.retryLater();
        this.trouble = causeOf(error as Error | null);
        this.isDirty = true;
        this.earlier.unshift(...earlier);
        return journal.write(this.project);
      }
      [this.basis, this.trouble] = [revision, undefined];
      journal.remove(id);
      this.tabs.postMessage(revision);
    }
  }

  private retryLater(): void {
    setTimeout(async () => {
      await this.save();
      if (this.trouble) this.retryLater();
    }, RETRY_MS);
  }

  /** Takes on what another tab has saved. If this one has changes too, the history gets the other's. */
  private async catchUp(): Promise<void> {
    const { id, contents: own } = this.project;
    const stored = await library.find(id).catch(() => undefined);
    if (!this.isStored) return;
    // Deleted elsewhere, or cleared by the browser, while it is open here.
    if (!stored) return this.save();
    if (stored.revision !== this.basis) {
      const contents = await library.read(id, stored).catch(() => undefined);
      if (!contents || !this.isStored || this.project.contents !== own) return;
      [this.basis, this.revision] = [stored.revision, stored.revision];
      this.isAdopting = true;
      this.project.change(contents);
      this.isAdopting = false;
    }
    [this.copy, this.folder] = [stored.copy, stored.folder];
    this.onNews();
  }
}

/** How many characters a change takes away. Small edits that lie far apart take few. */
function lost(before: string, after: string): number {
  const { from, to, insert } = difference(before, after);
  const gone = new Set(before.slice(from, to).split(/[\s.]+/));
  for (const word of insert.split(/[\s.]+/)) gone.delete(word);
  return Math.max(before.length - after.length, [...gone].join("").length);
}

function causeOf(error: Error | null): string {
  if (error?.name === "QuotaExceededError") return "This browser's storage is full.";
  return error?.message === library.NEWER ? library.NEWER : "This browser refuses to store it.";
}
