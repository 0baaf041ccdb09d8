import built from "built-library";
import type { Tones } from "../../generated/config.ts";

export interface Skin {
  name: string;
  about: string;
  background: string;
  text: string;
  accent: string;
  sounds: Record<string, Tones>;
}

/** As xtask/src/editor/choices.rs writes it. */
export interface Library {
  pictures: string[];
  scenes: string[];
  backdrops: string[];
  skins: Skin[];
  fonts: string[];
  emojiLanguages: string[];
}

export const library: Library = built;
export const PREFIX = "clicker:";
export type Shelf = "pictures" | "scenes" | "backdrops";
