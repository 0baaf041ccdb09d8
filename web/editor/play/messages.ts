/** What passes between the editor and a game's frame. Nothing that the frame says is trusted. */

import type { Listed } from "../engine/questions.ts";

export type Entries = [key: string, value: string][];

export interface Start {
  files: Listed;
  /** What stands in for localStorage, and how many characters that takes. */
  stored: Entries;
  room: number;
  /** What stands in for sessionStorage. */
  remembered: Entries;
  hasTools: boolean;
}

export type ToFrame =
  | { start: Start }
  | { stop: true }
  | { room: number }
  | { storedElsewhere: [key: string, value: string | null] }
  | { asked: number; answer?: unknown; refusal?: string };

export type FromFrame =
  | { is: "ready" | "stopped" | "played" }
  | { store: [key: string, value: string | null] }
  | { remember: [key: string, value: string | null] }
  | { ask: number; tool: string; question: unknown };
