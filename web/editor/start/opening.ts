import type { Bytes } from "../../generated/messages.ts";
import { type Chosen, MOST_FILES } from "../dropped.ts";
import { builder } from "../engine/client.ts";
import type { Listed } from "../engine/protocol.ts";
import { type Contents, unpacked } from "../project/contents.ts";

/** A little over what the engine takes, so that a whole disk is refused before it is read. */
const MOST_BYTES = 100 << 20;

export async function bytesOf(file: Blob): Promise<Bytes> {
  return new Uint8Array(await file.arrayBuffer());
}

/** A list that a spreadsheet has saved. */
export async function textOf(file: File): Promise<string> {
  if (file.size > 1 << 20)
    throw new Error(`\`${file.name}\` is over 1 MiB, which is the limit for a list.`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await bytesOf(file));
  } catch {
    throw new Error(
      `\`${file.name}\` is not UTF-8 text. Save it as CSV UTF-8, or copy its cells and paste them.`,
    );
  }
}

/** The project in a zip, a folder, or some loose files. */
export async function projectIn(chosen: Chosen[]): Promise<Contents> {
  const files = chosen.filter(({ path }) => !path.includes("/."));
  if (
    files.length > MOST_FILES ||
    files.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES
  ) {
    throw new Error("That is too large to be a project, which may have 2000 files and 72 MiB.");
  }
  const [only] = files;
  if (only && files.length === 1 && /\.zip$/i.test(only.path)) {
    return unpacked(await builder.ask("project.from_zip", await bytesOf(only.file)));
  }
  const listed: Listed = [];
  for (const { path, file } of files) listed.push([path, await bytesOf(file)]);
  return unpacked(await builder.ask("project.from_files", listed));
}
