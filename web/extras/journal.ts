import { find, inside, marked, say } from "../player/dom.ts";
import type { Player } from "../player/player.ts";
import { linesOf } from "../player/toasts.ts";

const MOST_NOTES = 40;

/** Copies each toast into the log, and takes a message's place while the log is in sight. */
export function bindJournal(): void {
  const box = find("journal");
  const log = inside(box, "log");
  if (!box || !log) return;
  const notes: HTMLElement[] = [];
  addEventListener("toast", (event) => {
    const note = Object.assign(document.createElement("li"), { className: "note" });
    for (const { localName, className, textContent } of linesOf(event.target as Element)) {
      note.append(
        Object.assign(document.createElement(localName), { className, textContent }),
        " ",
      );
    }
    const wasAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 8;
    // An open choice stays last, where it is in view.
    const last = log.lastElementChild;
    log.insertBefore(note, last?.classList.contains("is-unanswered") ? last : null);
    notes.push(note);
    if (notes.length > MOST_NOTES) notes.shift()?.remove();
    if (wasAtEnd) box.scrollTop = box.scrollHeight;

    const { top, bottom } = note.getBoundingClientRect();
    const frame = box.getBoundingClientRect();
    if (
      event.cancelable &&
      top >= Math.max(0, frame.top) &&
      bottom <= Math.min(innerHeight, frame.bottom)
    ) {
      event.preventDefault();
      say(note.textContent);
    }
  });
  find("reset")?.addEventListener("click", () => {
    for (const note of notes.splice(0)) note.remove();
  });
}

/** In the text layout, a currency appears once there has been any. */
export function revealCounter(player: Player): void {
  for (const [counter, live] of marked("begins")) {
    player.screen.watch("when", live, "", (text) =>
      counter.classList.toggle("has-begun", text === "1"),
    );
  }
}
