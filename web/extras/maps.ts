/** Grids and trees: the state of each node, and the details of the one that is chosen. */

import { marked } from "../player/dom.ts";
import type { Player } from "../player/player.ts";
import { shield } from "../player/presses.ts";
import type { Fact } from "../prebuilt/core.js";
import { bindDragging, nearest } from "./panning.ts";
import { afterDrawing, watchWhole } from "./watch.ts";

/** The parts of a node's state, as the compiler sums them. */
const [HAD, COMPLETE, BARRED, RULED_OUT] = [1, 2, 4, 8];

interface Node {
  item: HTMLElement;
  button: HTMLElement;
  detail?: HTMLElement;
  state: number;
}

export function bindMaps(player: Player): void {
  for (const [map] of marked("map")) new NodeMap(player, map).bind();
}

class NodeMap {
  private readonly nodes = new Map<string, Node>();
  private readonly edges: HTMLElement[];
  /** The node that was pressed, which the details go back to after a hover. */
  private chosen?: string;
  private shown?: string;

  constructor(
    private readonly player: Player,
    private readonly map: HTMLElement,
  ) {
    const details = new Map(marked("detail", map).map(([detail, id]) => [id, detail]));
    for (const [item, id] of marked("node", map)) {
      const button = item.querySelector("button") ?? item;
      this.nodes.set(id, { item, button, detail: details.get(id), state: 0 });
    }
    this.edges = marked("from", map).map(([edge]) => edge);
  }

  bind(): void {
    const redraw = afterDrawing(() => this.redraw());
    for (const [id, node] of this.nodes) {
      const { item, button } = node;
      watchWhole(this.player, item.dataset.state, (state) => {
        node.state = state;
        item.classList.toggle("is-had", (state & HAD) > 0);
        item.classList.toggle("is-done", (state & COMPLETE) > 0);
        item.classList.toggle("is-barred", (state & (BARRED | COMPLETE)) === BARRED);
        item.classList.toggle("is-ruled-out", (state & (RULED_OUT | HAD)) === RULED_OUT);
        redraw();
      });
      const pays = item.dataset.pays as Fact | undefined;
      if (pays)
        this.player.screen.watch(pays, id, "", (text) =>
          item.classList.toggle("is-ready", text === "1"),
        );
      new MutationObserver(redraw).observe(item, { attributeFilter: ["hidden"] });

      button.addEventListener(
        "pointerenter",
        ({ pointerType }) => pointerType === "mouse" && canHover() && this.show(id),
      );
      button.addEventListener("pointerleave", () => this.chosen && this.show(this.chosen));
      button.addEventListener("focus", () => button.matches(":focus-visible") && this.choose(id));
      button.addEventListener("click", ({ detail }) => {
        this.choose(id);
        // The details may have opened under the finger.
        if (detail > 0 && !canHover()) shield();
        if (detail === 0) this.offerOf(node)?.focus({ preventScroll: true });
      });
      button.addEventListener("keydown", (event) => this.step(event, button));
    }
    this.map.addEventListener("keydown", ({ key }) => key === "Escape" && this.leaveDetails());
    marked("close-dock", this.map)[0]?.[0].addEventListener("click", () => {
      this.close();
      shield();
    });
    for (const [window] of marked("window", this.map)) {
      bindDragging(window);
      this.centreOnOpening(window);
    }
  }

  private open(): Node[] {
    return [...this.nodes.values()].filter(({ item }) => !item.hidden);
  }

  private offerOf({ detail }: Node): HTMLElement | undefined {
    return (
      detail?.querySelector<HTMLElement>("li:not(.is-complete) [data-offer]:not([hidden])") ??
      undefined
    );
  }

  private redraw(): void {
    if (this.shown && this.nodes.get(this.shown)?.item.hidden) this.close();
    // The map is one stop for the Tab key, and the arrow keys move within it.
    const stop = this.nodes.get(this.chosen ?? "") ?? this.open()[0];
    for (const node of this.nodes.values()) node.button.tabIndex = node === stop ? 0 : -1;
    for (const { classList, dataset } of this.edges) {
      const [from = 0, to = 0] = [dataset.from, dataset.to].map(
        (id) => this.nodes.get(id ?? "")?.state,
      );
      classList.toggle("is-open", (from & HAD) > 0 && !(to & RULED_OUT));
      classList.toggle("is-walked", (from & to & HAD) > 0);
      classList.toggle("is-traced", dataset.to === this.shown && !(from & to & HAD));
    }
  }

  private show(id: string | undefined): void {
    this.nodes.get(this.shown ?? "")?.detail?.toggleAttribute("hidden", true);
    this.nodes.get(id ?? "")?.detail?.toggleAttribute("hidden", false);
    this.shown = id;
    this.redraw();
  }

  private choose(id: string | undefined): void {
    this.nodes.get(this.chosen ?? "")?.button.setAttribute("aria-pressed", "false");
    const node = this.nodes.get(id ?? "");
    node?.button.setAttribute("aria-pressed", "true");
    this.chosen = id;
    this.show(id);
    if (!node) return;
    if (!canHover() && this.map.getBoundingClientRect().top > innerHeight / 2) {
      this.map.closest("[data-panel]")?.scrollIntoView();
    }
    node.item.scrollIntoView({ block: "nearest", inline: "nearest" });
    const dock = marked("dock", this.map)[0]?.[0].getBoundingClientRect();
    const covered = node.item.getBoundingClientRect().bottom - (dock?.top ?? innerHeight);
    if (covered > 0) scrollBy(0, covered + 8);
  }

  private close(): void {
    this.choose(undefined);
  }

  /** From the details back to their node, and from there to no details. */
  private leaveDetails(): void {
    const button = this.nodes.get(this.shown ?? "")?.button;
    if (button && button !== document.activeElement) button.focus();
    else this.close();
  }

  private step(event: KeyboardEvent, from: HTMLElement): void {
    if (!event.key.startsWith("Arrow") || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    nearest(
      from,
      this.open().map(({ button }) => button),
      event.key,
    )?.focus({ preventScroll: true });
  }

  /** A tree that is wider than its window opens on what can be bought next. */
  private centreOnOpening(window: HTMLElement): void {
    let wasOpen = false;
    new ResizeObserver(() => {
      const next =
        this.open().find(({ state }) => !(state & (BARRED | COMPLETE))) ?? this.open()[0];
      if (window.clientWidth > 0 && !wasOpen && next) {
        const [node, frame] = [next.item, window].map((part) => part.getBoundingClientRect()) as [
          DOMRect,
          DOMRect,
        ];
        window.scrollLeft += node.x + node.width / 2 - frame.x - frame.width / 2;
      }
      // On a phone, the title and the scene make way for it.
      if (
        window.clientWidth > 0 &&
        !wasOpen &&
        !canHover() &&
        document.activeElement?.matches("[data-tab]")
      ) {
        this.map.closest("[data-panel]")?.scrollIntoView();
      }
      wasOpen = window.clientWidth > 0;
    }).observe(window);
  }
}

/** As views.css has it, where the details keep one height. */
function canHover(): boolean {
  return matchMedia("(hover: hover) and (min-width: 768px)").matches;
}
