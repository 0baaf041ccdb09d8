const SLICE_MS = 10;
/** A slice also ends after this many steps, as a browser's clock may be coarse. */
const MOST_STEPS = 20_000;

/**
 * Calls `play` with more and more steps, for about a frame. Says whether it has said that it is
 * done. It starts with one, since a single tick may be slow.
 */
export function playSlice(play: (steps: number) => boolean): boolean {
  const start = performance.now();
  for (let steps = 1; steps <= MOST_STEPS; steps *= 2) {
    if (play(steps)) return true;
    if (performance.now() - start > SLICE_MS) break;
  }
  return false;
}

/** Runs `next` once the page has had a turn. Messages, unlike timers, keep their pace in a hidden tab. */
export function soon(next: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    next();
  };
  port2.postMessage(null);
}
