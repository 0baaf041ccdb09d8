import type { Jump, Lists, Questions } from "../generated/messages.ts";
import type { Player } from "../player/player.ts";
import { make, memory } from "./dom.ts";
import type { Strip } from "./strip.ts";

interface ToolQuestions {
  tools: Questions["game.tools"];
  why: Questions["game.why"];
  undefined: Questions["game.undefined"];
  jump: Questions["bots.jump"];
}

export type Tool = keyof ToolQuestions;

/** What the tools run beside: `clicker serve`, or the editor. */
export interface Host {
  /** Throws a sentence if it refuses. */
  ask<Name extends Tool>(
    tool: Name,
    question: ToolQuestions[Name]["argument"],
  ): Promise<ToolQuestions[Name]["answer"]>;
  /** Where the balance report is, unless the host shows it itself. */
  report?: string;
}

const SKIPS = { "1 min": 60_000, "10 min": 600_000, "1 h": 3_600_000 };
const WHY_MS = 500;
const NOT_PLAYING = "This tab is not playing just now, so nothing was changed.";

/** The author's tools: speed, skips, gifts, jumps and explanations. */
export class Drawer {
  private readonly element = make("details", { className: "drawer" });
  private readonly pace = make("b");
  private readonly status = make("p", { className: "status", role: "status" });

  constructor(
    strip: Strip,
    private readonly player: Player,
    private readonly host: Host,
    lists: Lists,
  ) {
    const { element } = this;
    element.open = memory.get("open") === "true";
    element.ontoggle = () => memory.set("open", String(element.open));
    const startOver = make(
      "button",
      { onclick: this.ifPlaying(() => player.restart()) },
      "Start over",
    );
    const report = make("a", { href: host.report, target: "clicker-balance" }, "Balance report");
    const tools = [this.speed(), this.skip(), this.grant(lists), ...this.jumps(lists)];
    const footer = make("footer", {}, startOver, host.report ? report : "");
    const body = make("div", {}, ...tools, ...this.why(lists), this.status, footer);
    element.append(make("summary", {}, "Tools", this.pace), body);
    strip.element.prepend(element);
  }

  static async open(strip: Strip, player: Player, host: Host): Promise<Drawer> {
    return new Drawer(strip, player, host, await host.ask("tools", null));
  }

  private ifPlaying(tool: () => unknown): () => void {
    return () => {
      this.status.textContent = this.player.isPaused ? NOT_PLAYING : "";
      if (!this.player.isPaused) tool();
    };
  }

  private speed(): HTMLElement {
    const { session } = this.player;
    const apply = (): void => {
      session.catchUp();
      session.speed = Number(choice.value.slice(1));
      this.pace.textContent = session.speed === 1 ? "" : ` ${choice.value}`;
    };
    const choice = list("Speed", ["×1", "×10", "×100", "×1000"], [], apply);
    apply();
    return row("Speed", choice);
  }

  private skip(): HTMLElement {
    const buttons = Object.entries(SKIPS).map(([label, ms]) =>
      make(
        "button",
        { onclick: this.ifPlaying(() => this.player.act((core) => core.elapse(ms))) },
        label,
      ),
    );
    return row("Skip", ...buttons);
  }

  private grant({ currencies, names }: Lists): HTMLElement {
    const amount = make("input", {
      type: "number",
      step: "any",
      value: "1000",
      required: true,
      ariaLabel: "Amount",
    });
    const currency = list("Currency", currencies, names);
    const give = (): unknown =>
      this.player.act((core) => core.give(currency.value, amount.valueAsNumber));
    return form("Grant", this.ifPlaying(give), amount, currency, make("button", {}, "Grant"));
  }

  private jumps({ milestones, players, names }: Lists): HTMLElement[] {
    const milestone = list("Milestone", milestones, names);
    const number = (ariaLabel: string, value: string): HTMLInputElement =>
      make("input", { type: "number", min: "0", step: "any", value, ariaLabel });
    const minute = number("Minute", "10");
    const jump = (
      label: string,
      ariaLabel: string,
      field: HTMLElement,
      to: () => Jump,
    ): HTMLElement =>
      form(
        label,
        this.ifPlaying(() => this.jump(to())),
        field,
        make("button", { ariaLabel }, "Jump"),
      );
    const rows = [
      jump("Just before", "Jump to just before", milestone, () => ({ milestone: milestone.value })),
      jump("Greedy at minute", "Jump to the minute", minute, () => ({
        minute: minute.valueAsNumber || 0,
      })),
      ...players.map((name) => {
        const day = number(`Day of ${name}`, "5");
        const to = (): Jump => ({ day: [name, day.valueAsNumber || 1] });
        return jump(`${name} on day`, `Jump to the day of ${name}`, day, to);
      }),
    ];
    return milestones.length > 0 ? rows : rows.slice(1);
  }

  private async jump(to: Jump): Promise<void> {
    this.status.textContent = "A bot is playing…";
    try {
      const { save, note } = await this.host.ask("jump", to);
      if (!this.player.replace(save, "import")) throw new Error(NOT_PLAYING);
      this.player.session.markAsBots();
      this.status.textContent = `${note} Yours is among the backups in the settings.`;
    } catch (error) {
      this.status.textContent = (error as Error).message;
    }
  }

  private why({ numbers, names }: Lists): HTMLElement[] {
    const table = make("table");
    const explain = async (): Promise<void> => {
      if (!this.element.open || document.hidden) return;
      const question = { save: this.player.core.save(), number: number.value };
      // While the server is down the last answer stays.
      const steps = await this.host.ask("why", question).catch(() => undefined);
      const cells = ([label = "", ...rest]: string[]): HTMLElement[] =>
        [named(label, names), ...rest].map((text) => make("td", {}, text));
      if (steps) table.replaceChildren(...steps.map((step) => make("tr", {}, ...cells(step))));
    };
    const number = list("Number", numbers, names, explain);
    this.element.addEventListener("toggle", explain);
    setInterval(explain, WHY_MS);
    return [make("h2", {}, "Why is this number so?"), number, table];
  }
}

function row(label: string, ...controls: HTMLElement[]): HTMLElement {
  return make("div", { className: "row" }, make("span", {}, label), ...controls);
}

/** A row that Enter submits, with its label on a line of its own. */
function form(label: string, submit: () => void, ...controls: HTMLElement[]): HTMLElement {
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    submit();
  };
  return make("form", { className: "row", onsubmit }, make("span", {}, label), ...controls);
}

/** "Worker Bee: earns" for `bee.earns`. */
function named(label: string, names: Lists["names"]): string {
  const [id, ...rest] = label.split(".");
  const [, name] = names.find(([own]) => own === id) ?? [];
  return name === undefined ? label : [name, ...rest].join(": ");
}

/** A list whose choice outlasts a reload. */
function list(
  name: string,
  choices: string[],
  names: Lists["names"],
  onChange?: () => void,
): HTMLSelectElement {
  const options = choices.map(
    (choice) => new Option(named(choice, names), choice, false, choice === memory.get(name)),
  );
  const select = make("select", { ariaLabel: name }, ...options);
  select.onchange = () => {
    memory.set(name, select.value);
    onChange?.();
  };
  return select;
}
