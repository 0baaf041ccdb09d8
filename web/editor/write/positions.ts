import type { Text } from "@codemirror/state";
import type { Location, Position } from "../../generated/messages.ts";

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
