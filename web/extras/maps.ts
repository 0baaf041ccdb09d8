/** Grids and trees: the state of each node, and the details of the one that is chosen. */

import { NodeFlag } from "../generated/config.ts";
import { around, inside, marked, read } from "../player/dom.ts";
import type { Player } from "../player/player.ts";
import { shield } from "../player/presses.ts";
import { bindDragging, nearest } from "./panning.ts";
import { afterDrawing, watchWhole } from "./watch.ts";

interface State {
  isHad: boolean;
  isComplete: boolean;
  isBarred: boolean;
  isRuledOut: boolean;
}

function toState(flags: number): State {
  return {
    isHad: (flags & NodeFlag.Had) > 0,
    isComplete: (flags & NodeFlag.Complete) > 0,
    isBarred: (flags & NodeFlag.Barred) > 0,
    isRuledOut: (flags & NodeFlag.RuledOut) > 0,
  };
}

interface Node {
  item: HTMLElement;
  button: HTMLElement;
  detail?: HTMLElement;
  state: State;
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
      this.nodes.set(id, { item, button, detail: details.get(id), state: toState(0) });
    }
    this.edges = marked("from", map).map(([edge]) => edge);
  }

  bind(): void {
    const redraw = afterDrawing(() => this.redraw());
    for (const [id, node] of this.nodes) {
      const { item, button } = node;
      watchWhole(this.player, read(item, "state"), (flags) => {
        node.state = toState(flags);
        const { isHad, isComplete, isBarred, isRuledOut } = node.state;
        item.classList.toggle("is-had", isHad);
        item.classList.toggle("is-done", isComplete);
        item.classList.toggle("is-barred", isBarred && !isComplete);
        item.classList.toggle("is-ruled-out", isRuledOut && !isHad);
        redraw();
      });
      const pays = read(item, "pays");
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
    inside(this.map, "close-dock")?.addEventListener("click", () => {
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

  private offerOf({ detail, state }: Node): HTMLElement | undefined {
    if (!detail || state.isComplete) return undefined;
    return marked("offer", detail).find(([button]) => !button.hidden)?.[0];
  }

  private redraw(): void {
    if (this.shown && this.nodes.get(this.shown)?.item.hidden) this.close();
    // The map is one stop for the Tab key, and the arrow keys move within it.
    const stop = this.nodes.get(this.chosen ?? "") ?? this.open()[0];
    for (const node of this.nodes.values()) node.button.tabIndex = node === stop ? 0 : -1;
    for (const edge of this.edges) {
      const from = this.nodes.get(read(edge, "from") ?? "")?.state ?? toState(0);
      const to = this.nodes.get(read(edge, "to") ?? "")?.state ?? toState(0);
      const isWalked = from.isHad && to.isHad;
      edge.classList.toggle("is-open", from.isHad && !to.isRuledOut);
      edge.classList.toggle("is-walked", isWalked);
      edge.classList.toggle("is-traced", read(edge, "to") === this.shown && !isWalked);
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
      around(this.map, "panel")?.scrollIntoView();
    }
    node.item.scrollIntoView({ block: "nearest", inline: "nearest" });
    const dock = inside(this.map, "dock")?.getBoundingClientRect();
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
      const isOpening = window.clientWidth > 0 && !wasOpen;
      wasOpen = window.clientWidth > 0;
      if (!isOpening) return;
      const open = this.open();
      const next = open.find(({ state }) => !state.isBarred && !state.isComplete) ?? open[0];
      if (next) {
        const node = next.item.getBoundingClientRect();
        const frame = window.getBoundingClientRect();
        window.scrollLeft += node.x + node.width / 2 - frame.x - frame.width / 2;
      }
      // On a phone, the title and the scene make way for it.
      if (!canHover() && around(document.activeElement, "tab")) {
        around(this.map, "panel")?.scrollIntoView();
      }
    }).observe(window);
  }
}

/** As views.css has it, where the details keep one height. */
function canHover(): boolean {
  return matchMedia("(hover: hover) and (min-width: 768px)").matches;
}
