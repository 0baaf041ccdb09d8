import { builder } from "../engine/helper.ts";
import type { Bytes, Listed } from "../engine/questions.ts";
import { type Contents, unpacked } from "../project/contents.ts";

/** A little over what the engine takes, so that a whole disk is refused before it is read. */
const MOST_BYTES = 100 << 20;
const MOST_FILES = 8_000;

export async function bytesOf(file: Blob): Promise<Bytes> {
  return new Uint8Array(await file.arrayBuffer());
}

/** The project in a zip, a folder, or some loose files. */
export async function projectIn(chosen: File[]): Promise<Contents> {
  const pathOf = (file: File): string => file.webkitRelativePath || file.name;
  const files = chosen.filter((file) => !pathOf(file).includes("/."));
  if (files.length > MOST_FILES || files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
    throw new Error("That is too large to be a project, which may have 2000 files and 72 MiB.");
  }
  const [only] = files;
  if (only && files.length === 1 && /\.zip$/i.test(only.name)) {
    return unpacked(await builder.ask("project.from_zip", await bytesOf(only)));
  }
  const listed: Listed = [];
  for (const file of files) listed.push([pathOf(file), await bytesOf(file)]);
  return unpacked(await builder.ask("project.from_files", listed));
}
