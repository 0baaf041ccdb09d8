import type { Game } from "../../generated/messages.ts";
import { bestLanguage } from "../../languages/choose.ts";

/** Clicker's words around a game, in the language that the game starts in. */
export function frameWords({ frames }: Game): { language: string; word: (key: string) => string } {
  const language = bestLanguage(frames.map(([tag]) => tag)) ?? "en";
  const words = new Map(new Map(frames).get(language));
  return { language, word: (key) => words.get(key) ?? "" };
}
