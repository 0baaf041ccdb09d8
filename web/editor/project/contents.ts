import type { Bytes, Problem, Unpacked } from "../../generated/messages.ts";

/** Text that can be edited, or anything else. */
export type FileBody = string | Bytes;

/** A project at one moment. It is never changed, so whether two are the same is `===`. */
export interface Contents {
  /** The theme that is played. */
  readonly main: string;
  readonly files: ReadonlyMap<string, FileBody>;
}

export const NOTHING: Contents = { main: "", files: new Map() };
const TEXT = /\.(toml|css|html|js|webmanifest|log|play|md|txt)$/i;

export function isTheme(path: string): boolean {
  return /\.toml$/i.test(path);
}

export function toBytes(body: FileBody): Bytes {
  return typeof body === "string" ? new TextEncoder().encode(body) : body;
}

/** Text comes with Unix line ends and no byte order mark, as the compiler reads it. */
export function toBody(path: string, bytes: Bytes): FileBody {
  if (!TEXT.test(path)) return bytes;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    if (!isTheme(path)) return bytes;
    throw new Error(
      `\`${path}\` is not UTF-8 text. Choose UTF-8 in its editor's "Save as" window.`,
    );
  }
}

export function unpacked({ main, files }: Unpacked): Contents {
  return { main, files: new Map(files.map(([path, bytes]) => [path, toBody(path, bytes)])) };
}

/** `undefined` removes a file. */
export function withFiles(contents: Contents, changes: [string, FileBody | undefined][]): Contents {
  const files = new Map(contents.files);
  for (const [path, body] of changes) {
    if (body === undefined) files.delete(path);
    else files.set(path, body);
  }
  return { main: contents.main, files };
}

export function texts({ files }: Contents): [string, string][] {
  return [...files].filter((file): file is [string, string] => typeof file[1] === "string");
}

/** Says that the game's text has a mistake, and in which file if it could be one of several. */
export function mistakeIn({ files, main }: Contents, problems: Problem[]): string {
  const path = problems.find(({ isError }) => isError)?.location?.path ?? main;
  return `${[...files.keys()].filter(isTheme).length > 1 ? path : "The text"} has a mistake`;
}

/** What its folder is called. */
export function stem({ main }: Contents): string {
  return main.replace(/^.*\/|\.toml$/gi, "") || "game";
}

/** A name that every system takes, and that no file has yet. */
export function freePath({ files }: Contents, folder: string, wanted: string): string {
  const name = wanted
    .replace(/[^\p{L}\p{N}._-]+/gu, "-")
    .replace(/^[.-]+/, "")
    .slice(-80);
  const taken = new Set([...files.keys()].map((path) => path.toLowerCase()));
  for (let number = 1; ; number++) {
    const path = folder + (number === 1 ? name : name.replace(/(\.[^.]*)?$/, `-${number}$1`));
    if (!taken.has(path.toLowerCase())) return path;
  }
}

/** The one change that makes `after` of `before`. */
export function difference(
  before: string,
  after: string,
): { from: number; to: number; insert: string } {
  if (before === after) return { from: 0, to: 0, insert: "" };
  const most = Math.min(before.length, after.length);
  let from = 0;
  let tail = 0;
  while (from < most && before[from] === after[from]) from++;
  while (from + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}
