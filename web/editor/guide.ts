import { onPress, part, prose } from "./dom.ts";
import type { Panes } from "./panes.ts";
import { settings } from "./storage/settings.ts";
import type { Source } from "./write/source.ts";

export type Deed = "play" | "edit" | "add" | "balance" | "share";

const STEPS: [Deed, string][] = [
  ["play", "This game is yours now. Press its big button a few times, and buy something."],
  ["edit", "The text is the whole game. Change a `cost`, and the game follows when you pause."],
  ["add", "Press Add, and choose Generator. Then type its name."],
  ["balance", "Open Balance. Bots play your game, and tell you where it drags."],
  ["share", "Open Publish, and send someone the link."],
];

/** A first visit's few steps, each of which is ticked off by doing it. */
export class Guide {
  private readonly done = new Set(settings.read("guide")?.split(" "));

  constructor(source: Source, panes: Panes) {
    const show: Record<Deed, () => void> = {
      play: () => panes.show("play"),
      edit: () => {
        const found = /\bcost = ([\d_.]+)/.exec(source.view.state.doc.toString());
        const to = found ? found.index + found[0].length : 0;
        panes.show("write");
        source.select({ from: to - (found?.[1]?.length ?? 0), to });
      },
      add: () => {
        panes.show("write");
        part("add").click();
      },
      balance: () => panes.show("balance"),
      share: () => panes.show("publish"),
    };
    onPress("guide-show", () => {
      const [deed] = STEPS[this.step] ?? [];
      if (deed) show[deed]();
    });
    onPress("guide-skip", () => this.note(STEPS[this.step]?.[0] ?? "share"));
    onPress("guide-close", () => STEPS.map(([deed]) => this.note(deed)));
    this.draw();
  }

  private get step(): number {
    return STEPS.findIndex(([deed]) => !this.done.has(deed));
  }

  note(deed: Deed): void {
    if (this.done.has(deed)) return;
    // Someone who is already editing need not be told to play.
    this.done.add(deed).add("play");
    settings.write("guide", [...this.done].join(" "));
    this.draw();
  }

  private draw(): void {
    const [deed, words = ""] = STEPS[this.step] ?? [];
    part("guide").hidden = deed === undefined;
    part("guide-show").hidden = deed === "play";
    part("guide-step").textContent = `${this.step + 1} of ${STEPS.length}`;
    part("guide-words").replaceChildren(...prose(words));
  }
}
