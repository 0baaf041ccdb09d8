import { onPress, part, prose } from "./dom.ts";
import type { Panes } from "./panes.ts";
import { settings } from "./storage/settings.ts";

export type Deed = "play" | "edit" | "add" | "balance" | "share";

const STEPS: [Deed, string][] = [
  ["play", "This game is yours now. Press its big button a few times, and buy something."],
  ["edit", "Open one of your things, and change its name, its picture or its price."],
  ["add", "Press Add, and choose Generator. Then type its name."],
  ["balance", "Open Balance. Bots play your game, and tell you where it drags."],
  ["share", "Open Publish, and send someone the link."],
];

/** A first visit's few steps, each of which is ticked off by doing it. */
export class Guide {
  private readonly done = new Set(settings.read("guide")?.split(" "));

  constructor(panes: Panes, showThing: () => void) {
    const show: Record<Deed, () => void> = {
      play: () => panes.show("play"),
      edit: showThing,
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
