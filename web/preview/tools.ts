import { find, marked } from "../player/dom.ts";
import type { Player } from "../player/player.ts";
import { make, memory } from "./dom.ts";
import { Drawer, type Host } from "./drawer.ts";
import { Problems } from "./problems.ts";
import { Strip } from "./strip.ts";

const UNDEFINED_MS = 1_000;

/** What an author has over a game, and a player has not. */
export class Tools {
  readonly element = make("div", { id: "clicker-preview", lang: "en", dir: "ltr" });
  readonly problems: Problems;
  private readonly strip: Strip;

  constructor(style: HTMLElement) {
    // A shadow root, so that neither the theme's styles nor its bindings reach the tools.
    const root = this.element.attachShadow({ mode: "open" });
    root.append(style);
    document.body.append(this.element);
    this.strip = new Strip(root);
    this.problems = new Problems(root, this.strip);
  }

  /** Notes the open tab, for the next build's page. */
  leave(): void {
    const [, name = ""] = marked("tab").find(([tab]) => tab.ariaSelected === "true") ?? [];
    memory.set("tab", name);
  }

  async join(player: Player, host: Host): Promise<void> {
    memory.set("store", player.store.id);
    find("tab", memory.get("tab") ?? "")?.click();

    let named = 0;
    const nameUndefined = async (): Promise<void> => {
      const formulas = [...player.core.undefinedFormulas()];
      if (formulas.length === named) return;
      named = formulas.length;
      this.problems.showPlay(await host.ask("undefined", formulas));
    };
    setInterval(nameUndefined, UNDEFINED_MS);
    await Promise.all([nameUndefined(), Drawer.open(this.strip, player, host)]);
  }
}
