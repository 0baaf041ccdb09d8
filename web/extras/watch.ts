import type { Player } from "../player/player.ts";

/** Calls `paint` whenever a live value changes, with that rounded up to a whole number. */
export function watchWhole(player: Player, live = "", paint: (value: number) => void): void {
  player.screen.watch("clock", live, "", (text) => paint(Number(text)));
}

/** Gives a function that runs `task` once, after all the changes of one drawing. */
export function afterDrawing(task: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      task();
    });
  };
}
