/** A file that the author adds. A picture is turned, shrunk and rid of its metadata at once. */

import type { Bytes } from "../../generated/messages.ts";
import { builder } from "../engine/client.ts";
import { bytesOf } from "../start/opening.ts";
import { type Contents, freePath, toBody, withFiles } from "./contents.ts";

export const PICTURE = /\.(svg|png|webp|jpe?g|jfif|gif|avif)$/i;
export const FONT = /\.woff2$/i;
export const SOUND = /\.(mp3|ogg|m4a|wav)$/i;
export const ART = new RegExp([PICTURE, FONT, SOUND].map(({ source }) => source).join("|"), "i");
export const EDITABLE = /\.(toml|css|html|js)$/i;
/** As in editor/src/project/intake.rs, so that the project's own zip always opens. */
const MOST_BYTES_EACH = 16 << 20;
const MOST_BYTES = 64 << 20;
const MOST_FILES = 2_000;
/** The engine cannot shrink an AVIF, so the browser turns one that is larger than this into a PNG. */
const LARGE_AVIF_BYTES = 60_000;
const ENDINGS: Record<string, [RegExp, string]> = {
  "image/png": [/\.png$/i, ".png"],
  "image/jpeg": [/\.(jpe?g|jfif)$/i, ".jpg"],
};

export interface Imported {
  name: string;
  bytes: Bytes;
}

/** The project with one more file, and that file's path. */
export function withImported(contents: Contents, { name, bytes }: Imported): [Contents, string] {
  checkRoom(contents, name, bytes.length);
  const path = freePath(contents, ART.test(name) ? "art/" : "", name);
  return [withFiles(contents, [[path, toBody(path, bytes)]]), path];
}

export function checkRoom({ files }: Contents, name: string, bytes: number): void {
  const sizes = [...files.values()].map(({ length }) => length);
  if (sizes.length >= MOST_FILES || sizes.reduce((sum, size) => sum + size, bytes) > MOST_BYTES) {
    throw new Error(`The project has no room for \`${name}\`. Remove some files first.`);
  }
}

export async function importFile(file: File): Promise<Imported> {
  if (/\.zip$/i.test(file.name)) throw new Error("A zip is opened from the first screen.");
  if (!ART.test(file.name) && !EDITABLE.test(file.name)) {
    const kinds =
      "A picture is svg, png, jpg, webp, gif or avif, a sound is mp3, ogg, m4a or wav, and a font is woff2.";
    throw new Error(`A game cannot use \`${file.name}\`. ${kinds}`);
  }
  if (file.size > MOST_BYTES_EACH)
    throw new Error(`\`${file.name}\` is over 16 MiB. Save it smaller.`);
  if (!PICTURE.test(file.name)) return { name: file.name, bytes: await bytesOf(file) };
  const isLargeAvif = /\.avif$/i.test(file.name) && file.size > LARGE_AVIF_BYTES;
  const readable = isLargeAvif ? await asPng(file).catch(() => file) : file;
  const picture = { name: file.name, bytes: await bytesOf(readable) };
  const { mediaType, bytes } = await builder.ask("project.clean_picture", picture);
  const [fits, ending] = ENDINGS[mediaType] ?? [PICTURE, ""];
  return { name: fits.test(file.name) ? file.name : file.name.replace(PICTURE, ending), bytes };
}

async function asPng(file: File): Promise<Blob> {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, 1920 / Math.max(picture.width, picture.height));
  const canvas = new OffscreenCanvas(
    Math.ceil(picture.width * scale),
    Math.ceil(picture.height * scale),
  );
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
