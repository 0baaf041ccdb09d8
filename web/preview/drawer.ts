import type { Player } from "../player/player.ts";
import { ask, make, memory } from "./dom.ts";

interface Lists {
  currencies: string[];
  milestones: string[];
  numbers: string[];
}

const SKIPS = { "1 min": 60_000, "10 min": 600_000, "1 h": 3_600_000 };
const WHY_MS = 500;

/** The author's tools: speed, skips, gifts, jumps and explanations. */
export class Drawer {
  private readonly element = make("details", { className: "drawer" });
  private readonly status = make("p", { className: "status", role: "status" });

  constructor(
    root: ShadowRoot,
    private readonly player: Player,
    lists: Lists,
  ) {
    const { element } = this;
    element.open = memory.get("open") === "true";
    element.ontoggle = () => memory.set("open", String(element.open));
    const startOver = make("button", { onclick: () => player.restart() }, "Start over");
    const report = make("a", { href: "/balance", target: "clicker-balance" }, "Balance report");
    const tools = [this.speed(), this.skip(), this.grant(lists), ...this.jumps(lists)];
    const footer = make("footer", {}, startOver, report);
    const body = make("div", {}, ...tools, ...this.why(lists), this.status, footer);
    element.append(make("summary", {}, "Tools"), body);
    root.append(element);
  }

  static async open(root: ShadowRoot, player: Player): Promise<Drawer> {
    return new Drawer(root, player, await ask<Lists>("tools"));
  }

  private speed(): HTMLElement {
    const { session } = this.player;
    const choice = list("Speed", ["×1", "×10", "×100", "×1000"], () => {
      session.catchUp();
      session.speed = Number(choice.value.slice(1));
    });
    session.speed = Number(choice.value.slice(1));
    return row("Speed", choice);
  }

  private skip(): HTMLElement {
    const buttons = Object.entries(SKIPS).map(([label, ms]) =>
      make("button", { onclick: () => this.player.act((core) => core.elapse(ms)) }, label),
    );
    return row("Skip", ...buttons);
  }

  private grant({ currencies }: Lists): HTMLElement {
    const amount = make("input", {
      type: "number",
      step: "any",
      value: "1000",
      ariaLabel: "Amount",
    });
    const currency = list("Currency", currencies);
    const onclick = (): unknown =>
      this.player.act((core) => core.give(currency.value, amount.valueAsNumber));
    return row("Grant", amount, currency, make("button", { onclick }, "Grant"));
  }

  private jumps({ milestones }: Lists): HTMLElement[] {
    const milestone = list("Milestone", milestones);
    const minute = make("input", { type: "number", min: "0", value: "10", ariaLabel: "Minute" });
    const jump = (label: string, to: () => object): HTMLElement =>
      make("button", { ariaLabel: label, onclick: () => this.jump(to()) }, "Jump");
    const before = jump("Jump to just before", () => ({ milestone: milestone.value }));
    const at = jump("Jump to the minute", () => ({ minute: minute.valueAsNumber || 0 }));
    const rows = [row("Just before", milestone, before), row("Greedy at minute", minute, at)];
    return milestones.length > 0 ? rows : rows.slice(1);
  }

  private async jump(to: object): Promise<void> {
    this.status.textContent = "The greedy bot is playing…";
    try {
      const { save, note } = await ask<{ save: string; note: string }>("jump", to);
      this.status.textContent = this.player.replace(save, "import")
        ? `${note} Yours is among the backups in the settings.`
        : "This tab is not playing just now, so nothing was changed.";
    } catch (error) {
      this.status.textContent = (error as Error).message;
    }
  }

  private why({ numbers }: Lists): HTMLElement[] {
    const table = make("table");
    const explain = async (): Promise<void> => {
      if (!this.element.open || document.hidden) return;
      const question = { save: this.player.core.save(), number: number.value };
      // While the server is down the last answer stays.
      const steps = await ask<string[][]>("why", question).catch(() => undefined);
      const cells = (step: string[]): HTMLElement[] => step.map((text) => make("td", {}, text));
      if (steps) table.replaceChildren(...steps.map((step) => make("tr", {}, ...cells(step))));
    };
    const number = list("Number", numbers, explain);
    this.element.addEventListener("toggle", explain);
    setInterval(explain, WHY_MS);
    return [make("h2", {}, "Why is this number so?"), number, table];
  }
}

function row(label: string, ...controls: HTMLElement[]): HTMLElement {
  return make("div", { className: "row" }, make("span", {}, label), ...controls);
}

/** A list whose choice outlasts a reload. */
function list(name: string, choices: string[], onChange?: () => void): HTMLSelectElement {
  const options = choices.map(
    (choice) => new Option(choice, choice, false, choice === memory.get(name)),
  );
  const select = make("select", { ariaLabel: name }, ...options);
  select.onchange = () => {
    memory.set(name, select.value);
    onChange?.();
  };
  return select;
}
