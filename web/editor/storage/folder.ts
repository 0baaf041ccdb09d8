import { type Contents, type FileBody, NOTHING, stem, toBytes } from "../project/contents.ts";
import type { Keeper } from "./keeper.ts";

type Folder = FileSystemDirectoryHandle;
type Access = { mode: "readwrite" };

declare global {
  interface Window {
    showDirectoryPicker?: (options: Access) => Promise<Folder>;
  }
  interface FileSystemDirectoryHandle {
    queryPermission(options: Access): Promise<PermissionState>;
    requestPermission(options: Access): Promise<PermissionState>;
  }
}

const ACCESS: Access = { mode: "readwrite" };

/** Writes a project to a real folder at each pause. It never writes over another program's change. */
export class FolderCopy {
  static readonly isPossible = "showDirectoryPicker" in window;
  /** Why the folder is not being written to. */
  trouble: string | undefined;
  needsLeave = false;
  /** What the folder was last known to hold. */
  private written = NOTHING;
  private readonly opened: Contents;
  private readonly update: () => void;

  constructor(private readonly keeper: Keeper) {
    this.opened = keeper.project.contents;
    this.update = keeper.project.follow(() => this.write());
  }

  /** Makes a new folder inside the one that is chosen, so that nothing there is touched. */
  async choose(): Promise<void> {
    const parent = await window.showDirectoryPicker?.(ACCESS).catch(() => undefined);
    if (!parent) return;
    const name = stem(this.keeper.project.contents);
    const isFree = (name: string): Promise<boolean> =>
      parent.getDirectoryHandle(name).then(() => false, isMissing);
    let free = name;
    for (let number = 2; !(await isFree(free)); number++) free = `${name}-${number}`;
    this.keeper.folder = await parent.getDirectoryHandle(free, { create: true });
    this.written = NOTHING;
    this.update();
  }

  /** A browser asks again in each visit. */
  async askLeave(): Promise<void> {
    await this.keeper.folder?.requestPermission(ACCESS);
    this.update();
  }

  private async write(): Promise<void> {
    const { keeper } = this;
    const [{ folder }, { contents }] = [keeper, keeper.project];
    if (!folder) return;
    try {
      this.needsLeave = (await folder.queryPermission(ACCESS)) !== "granted";
      if (this.needsLeave) throw new Error("The browser needs your leave again to write there.");
      if (this.written === NOTHING && (await holds(folder, this.opened))) this.written = this.opened;
      if (contents !== this.written || !keeper.isCopied) {
        await this.writeChanges(folder, contents);
        keeper.copied(contents);
      }
      this.trouble = undefined;
    } catch (error) {
      this.trouble = (error as Error).message;
    }
    keeper.onNews();
  }

  private async writeChanges(folder: Folder, contents: Contents): Promise<void> {
    for (const path of new Set([...this.written.files.keys(), ...contents.files.keys()])) {
      const [old, body] = [this.written.files.get(path), contents.files.get(path)];
      if (old === body) continue;
      const [inside, name] = await locate(folder, path);
      const found = await bytesOf(inside, name);
      if (found && !isSame(found, old) && !isSame(found, body)) {
        throw new Error(`\`${path}\` there is not as this editor left it, so it is left alone.`);
      }
      if (body !== undefined) {
        const stream = await (await inside.getFileHandle(name, { create: true })).createWritable();
        await stream.write(toBytes(body));
        await stream.close();
      } else if (found) await inside.removeEntry(name);
    }
    this.written = contents;
  }
}

function isMissing(error: Error): boolean {
  return error.name === "NotFoundError";
}

async function locate(folder: Folder, path: string): Promise<[Folder, string]> {
  const parts = path.split("/");
  const name = parts.pop() ?? "";
  let inside = folder;
  for (const part of parts) inside = await inside.getDirectoryHandle(part, { create: true });
  return [inside, name];
}

async function bytesOf(folder: Folder, name: string): Promise<Uint8Array | undefined> {
  try {
    return new Uint8Array(await (await (await folder.getFileHandle(name)).getFile()).arrayBuffer());
  } catch (error) {
    if (!isMissing(error as Error)) throw error;
  }
}

function isSame(found: Uint8Array, body: FileBody | undefined): boolean {
  return body !== undefined && indexedDB.cmp(found, toBytes(body)) === 0;
}

async function holds(folder: Folder, { files }: Contents): Promise<boolean> {
  for (const [path, body] of files) {
    const found = await locate(folder, path).then((place) => bytesOf(...place)).catch(() => {});
    if (!found || !isSame(found, body)) return false;
  }
  return true;
}
