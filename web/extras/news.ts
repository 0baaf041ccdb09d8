import { find, marked, onPress } from "../player/dom.ts";
import type { Player } from "../player/player.ts";
import { afterDrawing, watchWhole } from "./watch.ts";

/** Shows one line after another, by luck of its own and never the game's. */
export function bindNews(player: Player): void {
  const [strip, seconds] = marked("news")[0] ?? [];
  if (!strip) return;
  const lines = marked("headline").map(([element, live]) => ({
    element,
    live,
    holds: false,
    turn: 0,
  }));
  let shown: (typeof lines)[number] | undefined;
  let turn = 0;
  let isPaused = false;

  const showNext = (): void => {
    // Those that have waited longest come first, so none repeats while another is unseen.
    const open = lines.filter((line) => line.holds);
    const oldest = open.reduce((least, line) => Math.min(least, line.turn), turn);
    const due = open.filter((line) => line.turn === oldest);
    shown = due[Math.floor(Math.random() * due.length)];
    if (shown) shown.turn = ++turn;
    for (const line of lines) line.element.hidden = line !== shown;
  };
  const replaceStale = afterDrawing(() => (shown && (shown.holds || isPaused)) || showNext());
  for (const line of lines) {
    watchWhole(player, line.live, (value) => {
      line.holds = value !== 0;
      replaceStale();
    });
  }
  setInterval(() => isPaused || document.hidden || showNext(), Number(seconds) * 1000);

  const pause = (wanted: boolean): void => {
    isPaused = wanted;
    find("pause-news")?.setAttribute("aria-pressed", String(wanted));
  };
  pause(Boolean(player.store.read("news-paused")));
  onPress("pause-news", () => {
    pause(!isPaused);
    player.store.write("news-paused", isPaused ? "1" : null);
    replaceStale();
  });
}
