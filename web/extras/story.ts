import { find, isShowing, marked, say } from "../player/dom.ts";
import type { Player } from "../player/player.ts";
import { afterDrawing, watchWhole } from "./watch.ts";

interface Entry {
  item: HTMLElement;
  /** In the log, from 1. It is 0 until the entry is told. */
  place: number;
  isUnanswered: boolean;
  isInSight: boolean;
}

/** Keeps the entries in the order told, and leads the player to those that are new or unanswered. */
export function bindStory(player: Player): void {
  const entries = new Map<Element, Entry>(
    marked("entry").map(([item]) => [
      item,
      { item, place: 0, isUnanswered: false, isInSight: false },
    ]),
  );
  const reminder = find("reminder", "");
  let told: Entry[] = [];
  /** The place of the last entry that has been seen. */
  let read = Number(player.store.read("story-read")) || 0;
  let firstMoved = Number.POSITIVE_INFINITY;
  let isLoading = true;

  const wanted = (): Entry | undefined =>
    told.find((entry) => !entry.isInSight && (entry.place > read || entry.isUnanswered));
  const remind = (): void => {
    const seen = told.filter((entry) => entry.isInSight).at(-1)?.place ?? 0;
    const now = Math.min(Math.max(read, seen), told.at(-1)?.place ?? 0);
    if (now !== read && !player.isPaused) player.store.write("story-read", String(now));
    read = now;
    const entry = wanted();
    reminder?.toggleAttribute("hidden", !entry);
    reminder?.classList.toggle("is-open", entry?.isUnanswered);
    const title = reminder?.querySelector("strong");
    if (title && entry && title.textContent !== entry.item.dataset.title) {
      title.textContent = entry.item.dataset.title ?? "";
    }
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
    told = [...entries.values()]
      .filter((entry) => entry.place > 0)
      .sort((a, b) => a.place - b.place);
    const moved = told.filter((entry) => entry.place >= firstMoved);
    for (const { item } of moved) {
      item.parentElement?.append(item);
      sight.unobserve(item);
      sight.observe(item);
    }
    const first = moved.find((entry) => entry.place > read) ?? moved.at(-1);
    if (first) scrollLogTo(first.item);
    else remind();
    if (first && !isLoading) {
      player.speaker.play("milestone");
      // Out of sight, the reminder speaks for it.
      if (isShowing(first.item)) sayProse(first.item);
    }
    [firstMoved, isLoading] = [Number.POSITIVE_INFINITY, false];
  });

  for (const entry of entries.values()) {
    const { item } = entry;
    watchWhole(player, item.dataset.told, (place) => {
      if (place === entry.place) return arrange();
      [entry.place, item.hidden] = [place, place === 0];
      if (place > 0) firstMoved = Math.min(firstMoved, place);
      arrange();
    });
    watchWhole(player, item.dataset.unanswered, (value) => {
      const isAnswered = entry.isUnanswered && value === 0;
      entry.isUnanswered = value > 0;
      item.classList.toggle("is-unanswered", value > 0);
      if (isAnswered) queueMicrotask(() => tellOutcome(item));
      arrange();
    });
  }
  reminder?.addEventListener("click", () => {
    const item = wanted()?.item;
    const panel = item?.closest<HTMLElement>("[data-panel]");
    if (panel) find("tab", panel.dataset.panel ?? "")?.click();
    item?.scrollIntoView({ block: "nearest" });
    if (item) scrollLogTo(item);
    item?.focus({ preventScroll: true });
  });
}

/** Scrolls only the log's own box, and never the page from under the player. */
function scrollLogTo(item: HTMLElement): void {
  const box = item.closest("[data-journal]");
  if (box) box.scrollTop += item.getBoundingClientRect().top - box.getBoundingClientRect().top - 12;
}

function tellOutcome(entry: HTMLElement): void {
  const outcome = entry.querySelector<HTMLElement>("[data-had]:not([hidden])");
  if (!outcome) return;
  sayProse(outcome);
  scrollLogTo(outcome);
}

function sayProse(part: HTMLElement): void {
  const words = [...part.querySelectorAll(":scope > :is(h2, p)")];
  say(words.map((line) => line.textContent).join(" "));
}
