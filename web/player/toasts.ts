import { showEnding } from "./dialogs.ts";
import { find, inside, marked, read, say } from "./dom.ts";
import type { Store } from "./saves/store.ts";
import type { Speaker } from "./sound.ts";

const SHOWN_MS = 3_000;
/** A long text stays for as long as it takes to read. */
const MS_A_LETTER = 30;
const FADE_MS = 400;
/** An action that is used again and again must not build up a backlog. */
const MOST_MESSAGES = 3;
/** So many milestones that are waiting make one toast, which has this name. */
const MANY = 3;
const SUMMARY = "*";

/** What a toast says just now. */
export function linesOf(toast: Element): Element[] {
  const lines = inside(toast, "lines")?.children ?? [toast];
  return [...lines].filter((line) => line === toast || !line.hasAttribute("hidden"));
}

/** Shows milestones one at a time. Those still waiting outlast a reload. */
export class Toasts {
  private waiting: string[];
  private current: { element: HTMLElement; isMessage: boolean; timer: number } | undefined;
  private messages: string[] = [];
  /** Their names. Searching a large page for one on every draw would be slow. */
  private readonly dialogs = new Set<string>(marked("dialog").map(([, name]) => name));

  constructor(
    private readonly store: Store,
    private readonly speaker: Speaker,
  ) {
    this.waiting = store.read("toasts")?.split(" ") ?? [];
  }

  /** Queues a milestone. */
  add(id: string): void {
    this.waiting.push(id);
  }

  /** Shows an action's message. It takes the place of an older one, and goes before waiting milestones. */
  addMessage(id: string, byHand: boolean): void {
    const toast = find("toast", id);
    if (!toast || (!byHand && read(toast, "by-hand") !== undefined)) return;
    if (this.current?.isMessage && this.messages.length === 0) this.hide();
    this.messages = [...new Set([...this.messages, id])].slice(-MOST_MESSAGES);
  }

  /** Stores the queue. It goes with a save, whose milestones it belongs to. */
  save(): void {
    this.store.write("toasts", this.waiting.join(" ") || null);
  }

  clear(): void {
    this.waiting = [];
    this.messages = [];
    this.hide();
  }

  /** Shows the next toast, unless one is up. */
  show(): void {
    const ending = this.waiting.find((id) => this.dialogs.has(`ending-${id}`));
    if (ending) {
      this.waiting = this.waiting.filter((id) => id !== ending);
      showEnding(ending);
      this.speaker.play("milestone");
    }
    if (this.current) return;
    const [next] = this.waiting;
    // A banner is in the same place.
    if (next && find("toast", next) && marked("banner").some(([banner]) => !banner.hidden)) return;
    while (!this.current && this.waiting.length + this.messages.length > 0) {
      const isMessage = this.messages.length > 0;
      const element = isMessage ? find("toast", this.messages.shift()) : this.takeMilestones();
      if (!isMessage && element) this.speaker.play("milestone");
      // A log may take the message in place of the toast.
      const shown = new Event("toast", { bubbles: true, cancelable: isMessage });
      if (!element?.dispatchEvent(shown)) continue;
      element.hidden = false;
      const text = linesOf(element)
        .map((line) => line.textContent)
        .join(" ");
      if (document.querySelector("dialog[open]")) say(text);
      const wait = (next: () => void, ms: number): void => {
        this.current = { element, isMessage, timer: setTimeout(next, ms) };
      };
      const fade = (): void => {
        const isBeingRead = element.offsetHeight > height;
        element.classList.toggle("is-leaving", !isBeingRead);
        if (isBeingRead) wait(fade, SHOWN_MS);
        else wait(() => this.hide(), FADE_MS);
      };
      const height = element.offsetHeight;
      wait(fade, Math.max(SHOWN_MS, text.length * MS_A_LETTER));
    }
  }

  /** The next one's toast, or one for all. */
  private takeMilestones(): HTMLElement | undefined {
    const summary = find("toast", SUMMARY);
    const toasts = this.waiting.flatMap((id) => find("toast", id) ?? []);
    if (!summary || toasts.length < MANY) return find("toast", this.waiting.shift());
    this.waiting = [];
    inside(summary, "count")?.replaceChildren(String(toasts.length));
    inside(summary, "names")?.replaceChildren(toasts.map((it) => read(it, "title")).join(" · "));
    return summary;
  }

  private hide(): void {
    if (!this.current) return;
    clearTimeout(this.current.timer);
    this.current.element.hidden = true;
    this.current.element.classList.remove("is-leaving");
    this.current = undefined;
  }
}
