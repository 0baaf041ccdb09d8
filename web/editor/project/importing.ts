/** A file that the author adds. A picture is turned, shrunk and rid of its metadata at once. */

import type { Bytes } from "../../generated/messages.ts";
import { builder } from "../engine/client.ts";
import { bytesOf } from "../start/opening.ts";

export const PICTURE = /\.(svg|png|webp|jpe?g|jfif|gif|avif)$/i;
export const FONT = /\.woff2$/i;
/** The engine cannot shrink an AVIF, so the browser turns one that is larger than this into a PNG. */
const LARGE_AVIF_BYTES = 60_000;
const ENDINGS: Record<string, [RegExp, string]> = {
  "image/png": [/\.png$/i, ".png"],
  "image/jpeg": [/\.(jpe?g|jfif)$/i, ".jpg"],
};

export async function importFile(file: File): Promise<{ name: string; bytes: Bytes }> {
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
