import type { Contents } from "../project/contents.ts";
import { Project, randomName } from "../project/project.ts";
import { Deletions } from "./deletions.ts";
import * as journal from "./journal.ts";
import * as library from "./library.ts";

/** While someone types, the history gains a version this often. */
const VERSION_MS = 60_000;
const RETRY_MS = 5_000;

/** Saves every change of a project, and keeps its tabs in step. */
export class Keeper {
  /** Why the last save failed, while it is not stored. */
  trouble: string | undefined;
  onNews: () => void = () => {};
  copy: library.Stored["copy"];
  folder: library.Stored["folder"];
  /** Whether the project is from an earlier visit. */
  readonly wasStored: boolean;
  private revision: string;
  private basis: string | undefined;
  /** The versions that the history has yet to store. */
  readonly earlier: library.Saving["earlier"] = [];
  /** The journal's notes that this tab has taken in, which go once it has saved. */
  private readonly takenNotes: string[] = [];
  private readonly deletions = new Deletions();
  private versionAt = 0;
  private isDirty = false;
  private isAdopting = false;
  private saving: Promise<void> | undefined;
  private catchingUp = Promise.resolve();
  private readonly tabs: BroadcastChannel;

  private constructor(
    readonly project: Project,
    stored?: library.Stored,
  ) {
    this.basis = stored?.revision;
    this.copy = stored?.copy;
    this.folder = stored?.folder;
    this.revision = stored?.revision ?? randomName();
    this.wasStored = stored !== undefined;
    project.changedAt = stored?.at ?? project.changedAt;
    this.tabs = new BroadcastChannel(`clicker-editor-${project.id}`);
    this.tabs.onmessage = () => this.catchUp({ isInUse: false });
    addEventListener("focus", () => this.catchUp({ isInUse: true }));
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
    const notes = journal.list().filter(([, note]) => note.id === id);
    const note = notes[0]?.[1];
    if (!stored && !note) {
      throw new Error("This browser has no such game. To send one, use the link under Publish.");
    }
    const contents = stored ? await library.read(id, stored) : { main: "", files: new Map() };
    const keeper = new Keeper(new Project(id, (stored ?? note)?.title ?? "", contents), stored);
    if (note) keeper.takeIn(notes, stored);
    return keeper;
  }

  /** The newest text that a tab could not store goes on, if it is newer. The rest go into the history. */
  private takeIn(notes: [string, journal.Note][], stored: library.Stored | undefined): void {
    const pictures = [...this.project.contents.files].filter(
      ([, body]) => typeof body !== "string",
    );
    const seen = new Set<string>();
    for (const [name, { main, texts, at }] of notes) {
      const text = JSON.stringify(texts);
      if (seen.has(text)) {
        journal.remove(name);
        continue;
      }
      const contents = { main, files: new Map([...pictures, ...texts]) };
      if (seen.size === 0 && at > (stored?.at ?? 0))
        this.project.change(contents, stored && "the page closed");
      else this.earlier.push({ contents, at, step: "the page closed", isPrecious: true });
      seen.add(text);
      this.takenNotes.push(name);
    }
    this.save();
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

  private note(before: Contents, at: number, step?: string): void {
    const whole = this.deletions.note({ contents: before, at }, this.project.contents);
    const isDue = step !== undefined || Math.abs(Date.now() - this.versionAt) > VERSION_MS;
    if (before.files.size > 0 && (whole || isDue)) {
      // Only now, since Firefox asks the user, who until now had nothing to lose.
      if (this.versionAt === 0) navigator.storage?.persist?.().catch(() => {});
      if (whole)
        this.earlier.push({ ...whole, step: step ?? "a large deletion", isPrecious: true });
      if (isDue && whole?.contents !== before) this.earlier.push({ contents: before, at, step });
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
      this.basis = revision;
      this.trouble = undefined;
      journal.removeOwn(id);
      for (const name of this.takenNotes.splice(0)) journal.remove(name);
      this.tabs.postMessage(revision);
    }
  }

  private retryLater(): void {
    setTimeout(async () => {
      await this.save();
      if (this.trouble) this.retryLater();
    }, RETRY_MS);
  }

  /** One at a time, or the later would take the earlier's change for this tab's own. */
  private catchUp(state: { isInUse: boolean }): void {
    this.catchingUp = this.catchingUp.then(() => this.adoptStored(state));
  }

  /** Takes on what another tab has saved. If this one has changes too, the history gets the other's. */
  private async adoptStored({ isInUse }: { isInUse: boolean }): Promise<void> {
    const { id, contents: own } = this.project;
    const stored = await library.find(id).catch(() => undefined);
    if (!this.isStored) return;
    // Deleted elsewhere, or cleared by the browser, while it is open here.
    if (!stored) return this.save();
    if (stored.revision !== this.basis) {
      const contents = await library.read(id, stored).catch(() => undefined);
      if (!contents || !this.isStored || this.project.contents !== own) return;
      this.basis = stored.revision;
      this.revision = stored.revision;
      this.isAdopting = true;
      this.project.change(contents);
      this.isAdopting = false;
      this.project.isFollowingAnotherTab = !isInUse;
    }
    this.copy = stored.copy;
    this.folder = stored.folder;
    this.onNews();
  }
}

function causeOf(error: Error | null): string {
  if (error?.name === "QuotaExceededError") return "This browser's storage is full.";
  return error?.message === library.NEWER ? library.NEWER : "This browser refuses to store it.";
}
