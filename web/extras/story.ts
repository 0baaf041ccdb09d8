import { around, find, isShowing, marked, read, say } from "../player/dom.ts";
import type { Player } from "../player/player.ts";
import { shield } from "../player/presses.ts";
import { afterDrawing, watchWhole } from "./watch.ts";

interface Entry {
  item: HTMLElement;
  /** In the log, from 1. It is 0 until the entry is told. */
  turn: number;
  isUnanswered: boolean;
  isInSight: boolean;
}

/** Keeps the entries in the order told, and leads the player to those that are new or unanswered. */
export function bindStory(player: Player): void {
  const entries = new Map<Element, Entry>(
    marked("entry").map(([item]) => [
      item,
      { item, turn: 0, isUnanswered: false, isInSight: false },
    ]),
  );
  const reminder = find("reminder");
  let told: Entry[] = [];
  /** The turn of the last entry that has been seen. */
  let lastRead = Number(player.store.read("story-read")) || 0;
  let firstMoved = Number.POSITIVE_INFINITY;
  let isLoading = true;

  const wanted = (): Entry | undefined =>
    told.find((entry) => !entry.isInSight && (entry.turn > lastRead || entry.isUnanswered));
  const remind = (): void => {
    const seen = told.filter((entry) => entry.isInSight).at(-1)?.turn ?? 0;
    const now = Math.min(Math.max(lastRead, seen), told.at(-1)?.turn ?? 0);
    if (now !== lastRead && !player.isPaused) player.store.write("story-read", String(now));
    lastRead = now;
    const entry = wanted();
    reminder?.toggleAttribute("hidden", !entry);
    reminder?.classList.toggle("is-open", entry?.isUnanswered);
    const title = reminder?.querySelector("strong");
    const words = read(entry?.item, "title") ?? "";
    if (title && entry && title.textContent !== words) title.textContent = words;
  };
  // Observing anew reports where an entry is now, so the reminder never goes by where it was.
  const sight = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        const entry = entries.get(target);
        if (entry) entry.isInSight = isIntersecting;
      }
      remind();
    },
    { rootMargin: "0px 0px -80px" },
  );
  const arrange = afterDrawing(() => {
    told = [...entries.values()].filter((entry) => entry.turn > 0).sort((a, b) => a.turn - b.turn);
    const moved = told.filter((entry) => entry.turn >= firstMoved);
    for (const { item } of moved) {
      item.parentElement?.append(item);
      sight.unobserve(item);
      sight.observe(item);
    }
    const first = moved.find((entry) => entry.turn > lastRead) ?? moved.at(-1);
    if (first) scrollLogTo(first.item);
    else remind();
    if (first && !isLoading) {
      player.speaker.play("milestone");
      // Out of sight, the reminder speaks for it.
      if (isShowing(first.item)) sayProse(first.item);
    }
    firstMoved = Number.POSITIVE_INFINITY;
    isLoading = false;
  });

  for (const entry of entries.values()) {
    const { item } = entry;
    watchWhole(player, read(item, "told"), (turn) => {
      if (turn === entry.turn) return arrange();
      entry.turn = turn;
      item.hidden = turn === 0;
      if (turn > 0) firstMoved = Math.min(firstMoved, turn);
      arrange();
    });
    watchWhole(player, read(item, "unanswered"), (value) => {
      const isAnswered = entry.isUnanswered && value === 0;
      entry.isUnanswered = value > 0;
      item.classList.toggle("is-unanswered", value > 0);
      // On a phone the log grows for a choice, and the buttons under it move.
      if (!isLoading && value > 0 && around(item, "journal")) shield();
      if (isAnswered) queueMicrotask(() => tellOutcome(item));
      arrange();
    });
  }
  reminder?.addEventListener("click", () => {
    const item = wanted()?.item;
    const panel = read(around(item, "panel"), "panel");
    if (panel) find("tab", panel)?.click();
    item?.scrollIntoView({ block: "nearest" });
    if (item) scrollLogTo(item);
    item?.focus({ preventScroll: true });
  });
}

/** Scrolls only the log's own box, and never the page from under the player. */
function scrollLogTo(item: HTMLElement): void {
  const box = around(item, "journal");
  if (box) box.scrollTop += item.getBoundingClientRect().top - box.getBoundingClientRect().top - 12;
}

function tellOutcome(entry: HTMLElement): void {
  const [outcome] = marked("had", entry).find(([taken]) => !taken.hidden) ?? [];
  if (!outcome) return;
  sayProse(outcome);
  scrollLogTo(outcome);
}

function sayProse(part: HTMLElement): void {
  const words = [...part.children].filter((line) => read(line, "spoken") !== undefined);
  say(words.map((line) => line.textContent).join(" "));
}
