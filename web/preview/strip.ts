import { make } from "./dom.ts";

/** The line along the bottom of the preview. The game makes room for it, and for the open drawer. */
export class Strip {
  readonly element = make("div", { className: "strip" });

  constructor(root: ShadowRoot) {
    root.append(this.element);
    const makeRoom = (): void => this.makeRoom();
    new ResizeObserver(makeRoom).observe(this.element);
    this.element.addEventListener("toggle", makeRoom, { capture: true });
    addEventListener("resize", makeRoom);
  }

  private makeRoom(): void {
    const drawer = this.element.querySelector(".drawer[open] > div")?.getBoundingClientRect();
    const isBeside = drawer && drawer.top < 2;
    const left = `${isBeside ? drawer.width : 0}px`;
    const bottom = `${this.element.offsetHeight + (drawer && !isBeside ? drawer.height : 0)}px`;
    const { style } = document.documentElement;
    style.padding = `0 0 ${bottom} ${left}`;
    style.setProperty("--preview-left", left);
    style.setProperty("--preview-bottom", bottom);
  }
}
