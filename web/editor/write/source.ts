import { isolateHistory } from "@codemirror/commands";
import { EditorState, type Extension, type Text, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Cursor, Edit, Location } from "../../generated/messages.ts";
import { type Contents, difference, withFiles } from "../project/contents.ts";
import type { Project } from "../project/project.ts";
import { basics } from "./basics.ts";
import { JointChanges } from "./joint-changes.ts";
import { toOffset, toPosition, toRange } from "./positions.ts";

/** The text editor, over whichever of the project's files is open. Each keeps its own undo. */
export class Source {
  readonly view: EditorView;
  path = "";
  /** Told when a file is opened, or a location in it is to be seen. */
  onOpen: () => void = () => {};
  /** What a file has beyond the basics. */
  extensions: (path: string) => Extension = () => [];
  private readonly states = new Map<string, EditorState>();
  private readonly joint: JointChanges;
  /** Whether the editor and the project are being brought into step. */
  private isSyncing = false;

  constructor(
    readonly project: Project,
    parent: HTMLElement,
  ) {
    this.view = new EditorView({ parent });
    this.joint = new JointChanges(project);
    project.onChange((before) => this.isSyncing || this.follow(before));
  }

  open(path: string): void {
    if (typeof this.project.contents.files.get(path) !== "string") return;
    if (path !== this.path) {
      const state = this.stateOf(path);
      if (this.project.contents.files.has(this.path)) this.states.set(this.path, this.view.state);
      this.path = path;
      this.view.setState(state);
    }
    this.onOpen();
  }

  cursor(offset = this.view.state.selection.main.head): Cursor {
    return { path: this.path, position: toPosition(this.view.state.doc, offset) };
  }

  textOf(path: string): Text {
    return this.stateOf(path).doc;
  }

  show(location: Location): void {
    this.open(location.path);
    if (location.path === this.path) this.select(toRange(this.view.state.doc, location));
  }

  /** Puts the cursor after an edit that has been made. */
  showEndOf({ location, text }: Edit): void {
    this.open(location.path);
    const end = toOffset(this.view.state.doc, location.start) + text.trimEnd().length;
    this.select({ from: end, to: end });
  }

  select({ from, to }: { from: number; to: number }): void {
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.view.dispatch({ selection: { anchor: from, head: to }, effects });
    this.view.focus();
  }

  /** Puts the cursor under the pointer, if that is over the text. */
  moveTo({ target, clientX: x, clientY: y }: MouseEvent): void {
    const anchor = this.view.dom.contains(target as Node) ? this.view.posAtCoords({ x, y }) : null;
    if (anchor !== null) this.view.dispatch({ selection: { anchor } });
  }

  /** Makes edits that were worked out for `basis`, unless the text has changed since. Says which. */
  apply(basis: Contents, edits: Edit[], step?: string): boolean {
    if (basis !== this.project.contents) return false;
    const changed = [...new Set(edits.map(({ location }) => location.path))].map(
      (path): [string, string] => {
        const own = edits.filter(({ location }) => location.path === path);
        const text = this.textOf(path);
        this.dispatch(path, {
          changes: own.map((it) => ({ ...toRange(text, it.location), insert: it.text })),
        });
        return [path, this.textOf(path).toString()];
      },
    );
    this.report(changed, step);
    return true;
  }

  private stateOf(path: string): EditorState {
    if (path === this.path) return this.view.state;
    const listener = EditorView.updateListener.of(
      ({ docChanged, state, startState, transactions }) => {
        if (!docChanged || this.isSyncing) return;
        this.report([[path, state.doc.toString()]]);
        if (transactions.some((it) => it.isUserEvent("undo") || it.isUserEvent("redo")))
          this.joint.complete(path, startState.doc.toString());
      },
    );
    const doc = String(this.project.contents.files.get(path));
    const extensions = [this.extensions(path), basics(path), listener];
    const state = this.states.get(path) ?? EditorState.create({ doc, extensions });
    this.states.set(path, state);
    return state;
  }

  /** As one step of its own for undo. */
  private dispatch(path: string, change: TransactionSpec): void {
    const transaction = this.stateOf(path).update(change, {
      annotations: isolateHistory.of("full"),
    });
    this.isSyncing = true;
    if (path === this.path) this.view.dispatch(transaction);
    else this.states.set(path, transaction.state);
    this.isSyncing = false;
  }

  private report(files: [string, string][], step?: string): void {
    this.isSyncing = true;
    this.project.change(withFiles(this.project.contents, files), step);
    this.isSyncing = false;
  }

  /** Takes on a change that was made elsewhere: by the tuner, the history or another tab. */
  private follow(before: Contents): void {
    const { files, main } = this.project.contents;
    for (const path of this.states.keys()) {
      const old = before.files.get(path);
      const text = files.get(path);
      if (typeof text !== "string") this.states.delete(path);
      else if (text !== old) this.dispatch(path, { changes: difference(String(old), text) });
    }
    if (!files.has(this.path) || main !== before.main) this.open(main);
  }
}
