import { addressOf } from "../choose/picture.tsx";
import { button, make, onChoose, onDrop, onPress, orTell, part, tell } from "../dom.ts";
import { adviser } from "../engine/client.ts";
import { type FileBody, isTheme, withFiles } from "../project/contents.ts";
import {
  ART,
  checkRoom,
  EDITABLE,
  FONT,
  importFile,
  PICTURE,
  SOUND,
  withImported,
} from "../project/importing.ts";
import type { Project } from "../project/project.ts";
import { offerUndo } from "../project/undo.ts";
import type { Source } from "../write/source.ts";
import { askFor } from "./ask.ts";

const LONGEST_PATH = 200;

/** Adding, making and removing a project's files. */
export function bindFiles(project: Project, source: Source): void {
  const dialog = part<HTMLDialogElement>("files");
  const drawAll = (): void => {
    const files = [...project.contents.files].sort(([a], [b]) => order(a).localeCompare(order(b)));
    part("file-list").replaceChildren(...files.map(([path, body]) => draw(path, body)));
  };
  const draw = (path: string, body: FileBody): HTMLElement => {
    const row = make("li", {}, thumbnail(path, body), make("code", {}, path));
    const offer = (label: string, act: () => unknown): void =>
      row.append(Object.assign(button(label, act), { ariaLabel: `${label}: ${path}` }));
    const closing = (act: () => unknown) => (): unknown => {
      dialog.close();
      return act();
    };
    if (typeof body === "string")
      offer(
        "Edit",
        closing(() => source.open(path)),
      );
    else if (ART.test(path) && !SOUND.test(path) && isInText())
      offer(
        "Use",
        closing(() => use(project, source, path)),
      );
    if (path === project.contents.main) {
      row.children[1]?.after(make("small", {}, "The game"));
      return row;
    }
    if (isTheme(path))
      offer(
        "Play",
        closing(() => play(project, path)),
      );
    offer("Remove", () => {
      project.change(withFiles(project.contents, [[path, undefined]]), `removing ${path}`);
      tell(`\`${path}\` is removed. The history still has it.`);
    });
    return row;
  };
  project.onChange(() => dialog.open && drawAll());
  onPress("open-files", () => {
    drawAll();
    dialog.showModal();
  });
  onPress("new-file", async () => {
    if (!(await newFile(project, source))) return;
    dialog.close();
    source.view.focus();
  });
  for (const id of ["add-files", "add-picture"]) onPress(id, () => part("art-input").click());
  onChoose("art-input", (files) => take(project, source, files, !dialog.open));
  document.addEventListener("paste", (event) => {
    const { files = [], types = [] } = event.clipboardData ?? {};
    // Cells that are copied from a spreadsheet come as a picture too.
    if (files.length === 0 || types.includes("text/plain") || event.defaultPrevented) return;
    event.preventDefault();
    orTell(() => take(project, source, [...files], !dialog.open))();
  });
  onDrop(async (dropped, event) => {
    source.moveTo(event);
    const files = (await dropped).map(({ file }) => file);
    return take(project, source, files, !dialog.open);
  });
}

function play(project: Project, path: string): void {
  const before = project.contents;
  project.change({ ...before, main: path }, "playing another file");
  offerUndo(`\`${path}\` is now the game that is played and published.`, project, before);
}

/** `path`, as the file `from` names it. */
function seenFrom(from: string, path: string): string {
  return "../".repeat(from.split("/").length - 1) + path;
}

function order(path: string): string {
  return `${isTheme(path) ? 0 : ART.test(path) ? 2 : 1}${path}`;
}

function thumbnail(path: string, body: FileBody): HTMLElement {
  return PICTURE.test(path) ? make("img", { alt: "", src: addressOf(path, body) }) : make("span");
}

function isInText(): boolean {
  return part("write").dataset.view === "text";
}

async function take(project: Project, source: Source, files: File[], uses: boolean): Promise<void> {
  for (const file of files) {
    const imported = await importFile(file);
    const [contents, path] = withImported(project.contents, imported);
    project.change(contents);
    const isForCursor = uses && files.length === 1 && isInText() && !SOUND.test(path);
    if (isForCursor && ART.test(path)) await use(project, source, path);
    else
      tell(
        `\`${path}\` is now among the files.${PICTURE.test(path) ? " Choose it for a thing under Picture." : ""}`,
      );
  }
}

/** Names a picture or a font at the cursor. */
async function use(project: Project, source: Source, path: string): Promise<void> {
  if (!isTheme(source.path)) source.open(project.contents.main);
  const { contents } = project;
  const file = seenFrom(source.path, path);
  const used = await adviser.ask("source.use_file", { cursor: source.cursor(), file }, contents);
  if (!used || !source.apply(contents, [used.edit])) {
    throw new Error(`\`${path}\` is among the files, but there is no place for it at the cursor.`);
  }
  source.showEndOf(used.edit);
  const advice = FONT.test(path) ? "" : " To use it elsewhere, put the cursor there first.";
  offerUndo(`\`${path}\` is now ${used.role}.${advice}`, project, contents);
}

function newFile(project: Project, source: Source): Promise<boolean> {
  const act = async (path: string): Promise<void> => {
    if (!/^([\w-]+\/)*[\w-][\w.-]*$/.test(path) || !EDITABLE.test(path)) {
      throw new Error("Use letters, digits and `-`, and end in `.toml`, `.css`, `.html` or `.js`.");
    }
    if (path.length > LONGEST_PATH) throw new Error("That name is too long.");
    checkRoom(project.contents, path, 0);
    if (path.startsWith("dist/")) throw new Error("`dist` is kept for built games.");
    const paths = [...project.contents.files.keys()];
    if (paths.some((other) => other.toLowerCase() === path.toLowerCase())) {
      throw new Error(`There is a \`${path}\` already.`);
    }
    project.change(withFiles(project.contents, [[path, ""]]));
    if (isTheme(path)) {
      const { contents } = project;
      const edits = await adviser.ask("source.extend", seenFrom(contents.main, path), contents);
      source.apply(contents, edits);
    }
    source.open(path);
  };
  const words =
    "A `.toml` file becomes a part of the game, by a line with `extends` in the game's own file.";
  return askFor({ title: "New file", words, verb: "Create", text: "part.toml", act });
}
