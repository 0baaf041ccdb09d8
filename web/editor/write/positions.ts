import { ChangeSet, Text } from "@codemirror/state";
import type { Edit, Location, Position } from "../../generated/messages.ts";
import { type Contents, withFiles } from "../project/contents.ts";

export function toPosition(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function toOffset(text: Text, { line, character }: Position): number {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + character, to);
}

export function toRange(text: Text, { start, end }: Location): { from: number; to: number } {
  return { from: toOffset(text, start), to: toOffset(text, end) };
}

/** The project after some edits, each of which is placed as things stood before any. */
export function withEdits(contents: Contents, edits: Edit[]): Contents {
  const byFile = [...Map.groupBy(edits, ({ location }) => location.path)];
  const files = byFile.map(([path, own]): [string, string] => {
    const text = Text.of(String(contents.files.get(path)).split("\n"));
    const changes = own.map((it) => ({ ...toRange(text, it.location), insert: it.text }));
    return [path, ChangeSet.of(changes, text.length).apply(text).toString()];
  });
  return withFiles(contents, files);
}
