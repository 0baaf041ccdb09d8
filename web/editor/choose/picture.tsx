import type { JSX } from "preact";
import { type Json, listOf, tableOf } from "../forms/shapes.ts";
import { type Contents, type FileBody, toBytes } from "../project/contents.ts";
import { PREFIX, type Shelf } from "./library.ts";

const addresses = new WeakMap<object, string>();

/** As a data address, an svg's scripts could not act as this site even if it were opened. */
export function addressOf(path: string, body: FileBody): string {
  const bytes = toBytes(body);
  const type = /svg$/i.test(path) ? "image/svg+xml" : "application/octet-stream";
  const address =
    addresses.get(bytes) ??
    `data:${type};base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
  addresses.set(bytes, address);
  return address;
}

interface PictureProps {
  icon: Json | undefined;
  files?: Contents;
  shelf?: Shelf;
}

/** What a theme's `icon`, `scene` or `backdrop` shows. */
export function Picture({ icon, files, shelf = "pictures" }: PictureProps): JSX.Element {
  const name = String(listOf(tableOf(icon).pictures)[0] ?? (icon || ""));
  const body = files?.files.get(name);
  const ours = name.startsWith(PREFIX)
    ? `library/${shelf}/${encodeURIComponent(name.slice(PREFIX.length))}.svg`
    : undefined;
  const address = body ? addressOf(name, body) : ours;
  return (
    <span class={`picture is-of-${shelf}`} aria-hidden="true">
      {address ? <img src={address} alt="" loading="lazy" /> : name.length <= 16 && name}
    </span>
  );
}
