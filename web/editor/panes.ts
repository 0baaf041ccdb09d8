import { part } from "./dom.ts";

export type Pane = "write" | "play" | "balance" | "publish";

const ALL: Pane[] = ["write", "play", "balance", "publish"];
/** As in styles/narrow.css. */
const NARROW = matchMedia("(max-width: 899px)");

/** The source is beside one of the other panes, or on a narrow screen is a tab like them. */
export class Panes {
  onShow: (pane: Pane) => void = () => {};
  private chosen: Pane = "play";
  private beside: Pane = "play";

  constructor() {
    for (const pane of ALL) part(`${pane}-tab`).onclick = () => this.show(pane);
    part("tabs").onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (!step) return;
      const tabs = NARROW.matches ? ALL : ALL.slice(1);
      const next = tabs.at((tabs.indexOf(this.selected) + step) % tabs.length) ?? "play";
      this.show(next);
      part(`${next}-tab`).focus();
    };
    NARROW.onchange = () => this.show(this.chosen);
    this.show("play");
  }

  private get selected(): Pane {
    return NARROW.matches ? this.chosen : this.beside;
  }

  show(pane: Pane): void {
    this.chosen = pane;
    if (pane !== "write") this.beside = pane;
    for (const other of ALL) {
      const isSelected = other === this.selected;
      Object.assign(part(`${other}-tab`), {
        ariaSelected: String(isSelected),
        tabIndex: isSelected ? 0 : -1,
      });
      part(other).hidden = !isSelected && (NARROW.matches || other !== "write");
    }
    part("write").role = NARROW.matches ? "tabpanel" : "region";
    this.onShow(this.selected);
  }
}
