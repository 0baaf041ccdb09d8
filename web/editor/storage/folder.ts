import { type Contents, type FileBody, stem, toBytes } from "../project/contents.ts";
import type { Keeper } from "./keeper.ts";

type Folder = FileSystemDirectoryHandle;
type Access = { mode: "readwrite" };

declare global {
  interface Window {
    showDirectoryPicker?: (options: Access & { startIn: string }) => Promise<Folder>;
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
  needsPermission = false;
  /** What each file was last seen to hold, which saves reading it again. */
  private readonly seen = new Map<string, FileBody>();
  private readonly update: () => void;

  constructor(private readonly keeper: Keeper) {
    this.update = keeper.project.follow(() => this.write());
    addEventListener("focus", this.update);
  }

  /** Makes a new folder inside the one that is chosen, so that nothing there is touched. */
  async choose(): Promise<void> {
    const parent = await window
      .showDirectoryPicker?.({ ...ACCESS, startIn: "documents" })
      .catch(() => undefined);
    if (!parent) return;
    const name = stem(this.keeper.project.contents);
    const isFree = (name: string): Promise<boolean> =>
      parent.getDirectoryHandle(name).then(() => false, isMissing);
    let free = name;
    for (let number = 2; !(await isFree(free)); number++) free = `${name}-${number}`;
    const handle = await parent.getDirectoryHandle(free, { create: true });
    this.keeper.folder = { handle, stamps: new Map() };
    this.update();
  }

  /** A browser asks again in each visit. */
  async askPermission(): Promise<void> {
    await this.keeper.folder?.handle.requestPermission(ACCESS);
    this.update();
  }

  private async write(): Promise<void> {
    const { keeper } = this;
    const { folder } = keeper;
    const { contents } = keeper.project;
    if (!folder) return;
    const before = JSON.stringify([...folder.stamps]);
    try {
      this.needsPermission = (await folder.handle.queryPermission(ACCESS)) !== "granted";
      if (this.needsPermission)
        throw new Error("The browser must be allowed again to write there.");
      await this.writeAll(folder.handle, folder.stamps, contents);
      this.trouble = undefined;
    } catch (error) {
      this.trouble = (error as Error).message;
    }
    const hasWritten = JSON.stringify([...folder.stamps]) !== before;
    if (!this.trouble && (hasWritten || !keeper.isCopied)) keeper.copied(contents);
    else if (hasWritten) keeper.save();
    keeper.onNews();
  }

  private async writeAll(
    folder: Folder,
    stamps: Map<string, string>,
    { files }: Contents,
  ): Promise<void> {
    for (const path of new Set([...stamps.keys(), ...files.keys()])) {
      const [inside, name] = await locate(folder, path);
      const body = files.get(path);
      let file = await fileIn(inside, name);
      const isOurs = file && stampOf(file) === stamps.get(path);
      if (isOurs && body !== undefined && this.seen.get(path) === body) continue;
      const isRight = file && body !== undefined && (await holds(file, body));
      if (file && !isOurs && !isRight) {
        throw new Error(`Another program has changed \`${path}\`, so it is left alone.`);
      }
      if (body === undefined) {
        if (file) await inside.removeEntry(name);
        stamps.delete(path);
        continue;
      }
      if (!file || !isRight) file = await put(inside, name, body);
      stamps.set(path, stampOf(file));
      this.seen.set(path, body);
    }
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

async function fileIn(folder: Folder, name: string): Promise<File | undefined> {
  try {
    return await (await folder.getFileHandle(name)).getFile();
  } catch (error) {
    if (!isMissing(error as Error)) throw error;
  }
}

async function put(folder: Folder, name: string, body: FileBody): Promise<File> {
  const handle = await folder.getFileHandle(name, { create: true });
  await new Blob([body]).stream().pipeTo(await handle.createWritable());
  return handle.getFile();
}

function stampOf({ lastModified, size }: File): string {
  return `${lastModified} ${size}`;
}

async function holds(file: File, body: FileBody): Promise<boolean> {
  const found = new Uint8Array(await file.arrayBuffer());
  const wanted = toBytes(body);
  return found.length === wanted.length && found.every((byte, place) => byte === wanted[place]);
}
