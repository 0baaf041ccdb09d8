import { button, make, onChoose, onDrop, onPress, part, tell } from "../dom.ts";
import { adviser } from "../engine/client.ts";
import { type FileBody, freePath, isTheme, toBody, withFiles } from "../project/contents.ts";
import { FONT, importFile, PICTURE } from "../project/importing.ts";
import type { Project } from "../project/project.ts";
import { offerUndo } from "../project/undo.ts";
import type { Source } from "../write/source.ts";
import { askFor } from "./ask.ts";

const ART = new RegExp(`${PICTURE.source}|${FONT.source}`, "i");
const EDITABLE = /\.(toml|css|html|js)$/i;
/** As in editor/src/project/intake.rs, so that the project's own zip always opens. */
const MOST_BYTES_EACH = 16 << 20;
const MOST_BYTES = 64 << 20;
const MOST_FILES = 2_000;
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
    else if (ART.test(path))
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
  if (!ART.test(path) || FONT.test(path)) return make("span");
  // As a data address, an svg's scripts could not act as this site even if it were opened.
  const image = make("img", { alt: "" });
  const reader = new FileReader();
  reader.onload = () => Object.assign(image, { src: String(reader.result) });
  reader.readAsDataURL(
    new Blob([body], { type: /svg$/i.test(path) ? "image/svg+xml" : "image/png" }),
  );
  return image;
}

async function take(project: Project, source: Source, files: File[], uses: boolean): Promise<void> {
  for (const file of files) {
    if (/\.zip$/i.test(file.name)) throw new Error("A zip is opened from the first screen.");
    if (!ART.test(file.name) && !EDITABLE.test(file.name)) {
      const kinds = "A picture is svg, png, jpg, webp, gif or avif, and a font is woff2.";
      throw new Error(`A game cannot use \`${file.name}\`. ${kinds}`);
    }
    if (file.size > MOST_BYTES_EACH)
      throw new Error(`\`${file.name}\` is over 16 MiB. Save it smaller.`);
    const { name, bytes } = await importFile(file);
    checkRoom(project, name, bytes.length);
    const path = freePath(project.contents, ART.test(name) ? "art/" : "", name);
    project.change(withFiles(project.contents, [[path, toBody(path, bytes)]]));
    if (uses && files.length === 1 && ART.test(path)) await use(project, source, path);
    else tell(`\`${path}\` is now among the files.`);
  }
}

function checkRoom({ contents }: Project, name: string, bytes: number): void {
  const sizes = [...contents.files.values()].map(({ length }) => length);
  if (sizes.length >= MOST_FILES || sizes.reduce((sum, size) => sum + size, bytes) > MOST_BYTES) {
    throw new Error(`The project has no room for \`${name}\`. Remove some files first.`);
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
  source.showInserted(used.edit);
  const advice = FONT.test(path) ? "" : " To use it elsewhere, put the cursor there first.";
  offerUndo(`\`${path}\` is now ${used.role}.${advice}`, project, contents);
}

function newFile(project: Project, source: Source): Promise<boolean> {
  const act = async (path: string): Promise<void> => {
    if (!/^([\w-]+\/)*[\w-][\w.-]*$/.test(path) || !EDITABLE.test(path)) {
      throw new Error("Use letters, digits and `-`, and end in `.toml`, `.css`, `.html` or `.js`.");
    }
    if (path.length > LONGEST_PATH) throw new Error("That name is too long.");
    checkRoom(project, path, 0);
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
