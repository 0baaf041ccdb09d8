/** What passes between the editor and a game's frame. Nothing that the frame says is trusted. */

import type { Host } from "../../player/host.ts";
import type { Tool } from "../../preview/drawer.ts";
import type { Listed } from "../engine/protocol.ts";

export type Entries = [key: string, value: string][];

/** A game has about thirty. */
export const MOST_KEYS = 200;

export interface Start {
  files: Listed;
  /** Without this, no script runs but Clicker's own. */
  allowsScripts: boolean;
  host: Omit<Host, "download">;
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
  | { download: [name: string, text: string] }
  | { open: string }
  | { pressed: string }
  | { ask: number; tool: Tool; question: unknown };
