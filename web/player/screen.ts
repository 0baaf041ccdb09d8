import type { Hook } from "../generated/hooks.ts";
import type { Core, Fact } from "../prebuilt/core.js";
import { agree, around, formFor, marked, read, selector } from "./dom.ts";
import { clock, relative, withTimes } from "./times.ts";

/** In a game with more things than this, those out of sight are updated every few seconds. */
const MANY_THINGS = 100;
/** A longer number needs smaller type. */
const LONG_NUMBER = 8;

type Paint = (element: HTMLElement, text: string, value: string) => void;

const write: Paint = (element, text) => {
  const node = element.firstChild;
  if (!(node instanceof Text)) element.textContent = text;
  // Changing the node's data makes no new node. Even the same data would lay the page out again.
  else if (node.data !== text) node.data = text;
};

/** A number that may have a name beside it. */
const count: Paint = (element, text, id) => {
  write(element, text, id);
  const counted = around(element, "counted");
  if (counted) agree(counted, text);
  counted?.classList.toggle("is-zero", text === "0");
};

/** A number that follows a plus sign, which the stylesheet hides for a loss. */
const signed: Paint = (element, text, id) => {
  count(element, text, id);
  around(element, "signed")?.classList.toggle("is-loss", text.startsWith("-"));
};

const figure: Paint = (element, text, id) => {
  count(element, text, id);
  element.classList.toggle("is-long", text.length > LONG_NUMBER);
};

const crowd: Paint = (element, size) => {
  for (const [index, member] of [...element.children].entries()) {
    member.toggleAttribute("hidden", index >= Number(size));
  }
};

const pick: Paint = (element, text) => {
  for (const [index, choice] of [...element.children].entries()) {
    choice.toggleAttribute("hidden", index !== Number(text));
  }
};

const enable: Paint = (element, text) =>
  element.setAttribute("aria-disabled", String(text !== "1"));
const show: Paint = (element, text) => element.toggleAttribute("hidden", text !== "1");
const fill: Paint = (element, text) => element.setAttribute("value", String(Number(text) / 1000));

/** Sets the first class for a reading of 1, and the second for 2. */
function mark(...names: string[]): Paint {
  return (element, text) => {
    for (const [index, name] of names.entries())
      element.classList.toggle(name, Number(text) === index + 1);
  };
}

type Binding = [Fact, Paint];

/** For each hook: the fact that the core calls it, and how it is shown. */
const BINDINGS: Partial<Record<Hook, Binding>> = {
  amount: ["amount", figure],
  rate: ["rate", write],
  owned: ["amount", figure],
  cost: ["cost", figure],
  earns: ["earns", count],
  output: ["output", count],
  adds: ["adds", signed],
  units: ["units", write],
  several: ["units", (e, text) => e.toggleAttribute("hidden", text === "1")],
  "click-earns": ["click_earns", signed],
  live: ["live", (e, text, id) => write(e, withTimes(window.Clicker.inflect?.(text) ?? text), id)],
  share: ["share", write],
  clock: ["clock", (e, text, id) => write(e, clock(Number(text)), id)],
  wait: ["wait", (e, text, id) => write(e, text === "0" ? "" : relative(Number(text)), id)],
  crowd: ["crowd", crowd],
  pick: ["clock", pick],
  name: ["amount", (e, text, id) => write(e, formFor(text, read(e, "one"), read(e, "many")), id)],
  buy: ["affordable", enable],
  use: ["usable", enable],
  usable: ["usable", enable],
  sell: ["sellable", enable],
  auto: ["automated", (e, text) => e.setAttribute("aria-checked", String(text === "1"))],
  uses: ["uses", count],
  refund: ["refund", count],
  cycle: ["cycle", fill],
  shown: ["shown", show],
  when: ["when", show],
  goal: ["goal", (e, text, id) => e.toggleAttribute("hidden", text !== id)],
  complete: ["complete", mark("is-complete")],
  has: ["is_had", mark("is-had")],
  had: ["is_had", show],
  trend: ["trend", mark("is-rising", "is-falling")],
  lacks: ["lack", mark("is-short", "is-over-cap")],
  "over-cap": ["lack", (e, text) => e.toggleAttribute("hidden", text !== "2")],
  free: ["is_free", mark("is-free")],
  gains: ["has_gain", mark("is-gain")],
  progress: ["goal_progress", fill],
  bar: ["bar", fill],
};

/** Draws what the core reports into the elements that ask for it. */
export class Screen {
  private readonly cells: ((text: string) => void)[] = [];

  constructor(private readonly core: Core) {
    const items = new Map<Element, number[]>(marked("shown").map(([item]) => [item, []]));
    const rooms = new Map<Element, number[]>(
      [...marked("panel"), ...marked("dialog")].map(([room]) => [room, []]),
    );
    for (const [name, [fact, paint]] of Object.entries(BINDINGS) as [Hook, Binding][]) {
      for (const [element, id] of marked(name)) {
        const currency = read(element, "currency") ?? "";
        const cell = this.watch(fact, id, currency, (text) => paint(element, text, id));
        const item = around(element.parentElement, "shown");
        const room = around(element, "dialog") ?? around(element, "panel");
        if (cell === undefined) {
          console.warn(`${selector(name, id)} names nothing in this game`);
          continue;
        }
        if (item) items.get(item)?.push(cell);
        if (room) rooms.get(room)?.push(cell);
      }
    }
    for (const [room, cells] of rooms) this.restWhileClosed(room, Uint32Array.from(cells));
    if (items.size > MANY_THINGS) this.slowUnseen(items);
    const { classList } = document.documentElement;
    this.watch("producing", "", "", (text) => classList.toggle("is-producing", text === "1"));
  }

  /** Calls `paint` whenever a fact changes. Gives its cell, if there is such a fact. */
  watch(
    fact: Fact,
    id: string,
    currency: string,
    paint: (text: string) => void,
  ): number | undefined {
    const cell = this.core.watch(fact, id, currency);
    if (cell !== undefined) this.cells[cell] = paint;
    return cell;
  }

  /** What takes a rehearsal is seldom worked out in a tab or a dialog that is closed. */
  private restWhileClosed(room: Element, cells: Uint32Array): void {
    const isClosed = (): boolean => room.matches("[hidden], dialog:not([open])");
    this.core.setClosed(cells, isClosed());
    new MutationObserver(() => {
      this.core.setClosed(cells, isClosed());
      if (!isClosed()) this.draw();
    }).observe(room, { attributeFilter: ["hidden", "open"] });
  }

  /** The stylesheet has the browser skip what is out of sight, and the browser says when it does. */
  private slowUnseen(items: Map<Element, number[]>): void {
    document.documentElement.classList.add("is-large");
    for (const [turn, [item, cells]] of [...items].entries()) {
      item.addEventListener("contentvisibilityautostatechange", (event) => {
        const { skipped } = event as ContentVisibilityAutoStateChangeEvent;
        this.core.setSlow(Uint32Array.from(cells), skipped ? turn : undefined);
      });
    }
  }

  /** Touches only what has changed. */
  draw(): void {
    for (const cell of this.core.changedCells()) this.cells[cell]?.(this.core.textOf(cell));
  }
}
