import type { Hooks } from "../generated/hooks.ts";
import type { Core } from "../prebuilt/core.js";
import { onOpen } from "./dialogs.ts";
import { find, marked } from "./dom.ts";
import { clock } from "./times.ts";

const MOST_POINTS = 120;

/** Game seconds, and the income then as a power of ten, which no income overflows. */
type Point = [seconds: number, power: number];

/** The main currency's income over the whole game, on a scale of powers. */
export class Chart {
  private points: Point[] = [];
  private readonly figure = find("chart");

  constructor(private readonly core: Core) {
    onOpen("statistics", () => this.draw());
  }

  /** Takes up the record of the game that has just been opened. */
  load(): void {
    this.points = [];
    for (const pair of this.core
      .chart()
      .split(" ")
      .slice(0, 2 * MOST_POINTS)) {
      const [seconds = Number.NaN, power = Number.NaN] = pair.split(",").map(Number);
      if (Number.isFinite(power) && seconds <= this.core.seconds())
        this.points.push([seconds, power]);
    }
  }

  /** Keeps one point for each step of time. The step doubles as the game grows long. */
  sample(): void {
    const now = Math.floor(this.core.seconds());
    const power = this.core.incomePower();
    const span = now - (this.points[0]?.[0] ?? now);
    const step = 2 ** Math.ceil(Math.log2(1 + span / MOST_POINTS));
    const stepOf = (point?: Point): number => Math.floor((point?.[0] ?? -step) / step);
    const point: Point = [now, power ?? 0];
    if (power !== undefined && stepOf(point) !== stepOf(this.points.at(-1))) {
      const all = [...this.points, point];
      this.points = all.filter((point, index) => stepOf(point) !== stepOf(all[index - 1]));
      this.core.setChart(this.points.map(([at, power]) => `${at},${power.toFixed(4)}`).join(" "));
    }
    if (!document.hidden && this.figure?.closest("dialog[open]")) this.draw();
  }

  private draw(): void {
    const { core, figure } = this;
    const power = core.incomePower();
    const points = this.points.concat(power === undefined ? [] : [[core.seconds(), power]]);
    const first = points[0];
    const last = points.at(-1);
    const isEmpty = !first || !last || first[0] === last[0];
    figure?.classList.toggle("is-empty", isEmpty);
    if (!figure || isEmpty) return;

    const powers = points.map(([, power]) => power);
    // An even number of whole powers, so that the line across the middle has a round label.
    const low = Math.floor(Math.min(...powers));
    const high = low + 2 * Math.max(1, Math.ceil((Math.max(...powers) - low) / 2));
    const corners = points.map(([at, power]) => {
      const x = (at - first[0]) / (last[0] - first[0]);
      const y = (high - power) / (high - low);
      return `${(x * 100).toFixed(1)},${(y * 100).toFixed(1)}`;
    });
    const shapes: Record<Hooks["shape"], string> = {
      line: `M${corners.join(" ")}`,
      area: `M0,100 ${corners.join(" ")} 100,100`,
    };
    const labels: Record<Hooks["label"], string> = {
      high: core.showPower(high),
      middle: core.showPower((low + high) / 2),
      low: core.showPower(low),
      start: clock(first[0]),
      end: clock(last[0]),
      first: core.showPower(first[1]),
      last: core.showPower(last[1]),
      time: clock(last[0] - first[0]),
    };
    for (const [path, name] of marked("shape", figure)) path.setAttribute("d", shapes[name] ?? "");
    for (const [label, name] of marked("label", figure)) label.textContent = labels[name] ?? "";
  }
}
