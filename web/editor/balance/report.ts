import { button, make, orTell, part, reason } from "../dom.ts";
import { adviser, Stopped, WorkerClient } from "../engine/client.ts";
import type { Design } from "../forms/design.ts";
import { readSeconds, showSeconds } from "../forms/numbers.ts";
import { labelOf } from "../forms/shapes.ts";
import type { Contents } from "../project/contents.ts";
import { offerUndo } from "../project/undo.ts";
import { showValue } from "./changes.ts";
import { lengthOf } from "./pace.ts";

/** A report that takes longer is first drawn from one game of each bot. */
const QUICK_MS = 800;
const STYLE = `
  :host { display: block; font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
  h1 { display: none; }
  button { min-height: 36px; margin: 4px 0; padding: 0 12px; border: 0; border-radius: 9px; background: #5b45d6; color: #fff; font: inherit; font-weight: 550; cursor: pointer; }
  :host(.is-stale) button { display: none; }
  .scroll > svg { min-width: 480px; }
  a { color: inherit; text-decoration-color: #2f7de1; text-decoration-thickness: 2px; text-underline-offset: 3px; }`;

function titleOf(fold: Element): string {
  return fold.querySelector("summary")?.firstChild?.textContent ?? "";
}

/** The bots' report, which follows the text while it can be seen. */
export class Report {
  /** Call it when the pane comes into view. */
  readonly refresh: () => void;
  private readonly bots = new WorkerClient(true);
  private readonly root = part("report").attachShadow({ mode: "open" });
  private history = "";
  private judged: Contents | undefined;
  private isSlow = true;

  constructor(
    private readonly design: Design,
    private readonly reveal: (name: string) => unknown,
    private readonly pace: (length: string) => unknown,
  ) {
    this.refresh = design.project.follow(() => this.update());
    design.project.onChange(() => {
      this.bots.stop();
      this.say("The bots will play your change.", true);
    });
  }

  private async update(): Promise<void> {
    const { contents } = this.design.project;
    if (part("balance").hidden || contents === this.judged) return;
    try {
      const isWhole = this.isSlow && (await this.play(contents, true));
      if (!isWhole) {
        const start = performance.now();
        this.isSlow = true;
        await this.play(contents, false);
        this.isSlow = performance.now() - start > QUICK_MS;
      }
      this.judged = contents;
      this.say("The bots have played this version.", false);
      performance.mark("report");
    } catch (error) {
      if (!(error instanceof Stopped)) this.say(reason(error), true);
    }
  }

  /** Says whether what it drew is the whole report. */
  private async play(contents: Contents, isFirstLook: boolean): Promise<boolean> {
    const isLookShown = !isFirstLook && !part("report").classList.contains("is-stale");
    const doing = isLookShown
      ? "This is a first look. The bots are playing more games"
      : "The bots are playing";
    this.bots.onProgress = (percent) => this.say(`${doing}: ${percent}%`, !isLookShown);
    this.say(`${doing}…`, !isLookShown);
    const { history } = this;
    const report = await this.bots.ask("bots.report", { history, isFirstLook }, contents);
    if (contents !== this.design.project.contents) throw new Stopped();
    if (report.isWhole) this.history = report.history;
    this.draw(report.page, contents);
    return report.isWhole;
  }

  private say(text: string, isStale: boolean): void {
    const old = isStale && this.root.hasChildNodes() ? " The report is of an earlier version." : "";
    part("balance-status").textContent = text.endsWith(".") ? text + old : text;
    part("report").classList.toggle("is-stale", isStale);
  }

  /** The page is from Clicker's own template, which no theme can override and which escapes its text. */
  private draw(html: string, contents: Contents): void {
    const page = new DOMParser().parseFromString(html, "text/html");
    const style = make("style", {}, page.querySelector("style")?.textContent ?? "", STYLE);
    const unfolded = [...this.root.querySelectorAll("details[open]")].map(titleOf);
    for (const fold of page.querySelectorAll("details"))
      fold.open = unfolded.includes(titleOf(fold));
    this.root.replaceChildren(style, ...(page.querySelector("main")?.children ?? []));
    part("report").classList.remove("is-stale");
    performance.mark("curves");
    this.offerAdvice();
    this.offerNewNumbers();
    this.nameThings();
    this.link(contents).catch(() => {});
  }

  private offerAdvice(): void {
    const { design } = this;
    for (const element of this.root.querySelectorAll<HTMLElement>("[data-edit]")) {
      const { keys, before, after }: { keys: string[]; before: string; after: string } = JSON.parse(
        element.dataset.edit ?? "",
      );
      const [section = "", id = "", key = ""] = keys;
      const name = `${design.find(id)?.name ?? labelOf(section)}: ${labelOf(key || id).toLowerCase()}`;
      const was = showValue(before);
      const willBe = showValue(after);
      const apply = async (): Promise<void> => {
        const old = design.project.contents;
        const done = await design.edit([{ set: [keys, after] }], "taking advice");
        if (done) offerUndo(`${name} goes from ${was} to ${willBe}.`, design.project, old);
      };
      element.querySelector("del")?.replaceChildren(was);
      element.querySelector("ins")?.replaceChildren(willBe);
      element.querySelector("code")?.replaceWith(make("span", { title: id }, name));
      element.after(
        Object.assign(button("Make this change", apply), {
          ariaLabel: `Make this change to ${name}`,
        }),
      );
    }
    for (const element of this.root.querySelectorAll("[data-command]")) {
      const [, length = ""] = /--length (\S+)/.exec(element.textContent ?? "") ?? [];
      element.replaceWith(
        button(`Make it last ${showSeconds(readSeconds(length, "en") ?? 0)}`, () =>
          this.pace(length),
        ),
      );
    }
  }

  /** One edit after another is the long way, when the pacer can do it all. */
  private offerNewNumbers(): void {
    const hasFaults = this.root.querySelector("[data-edit], [data-unbought]");
    if (!hasFaults) return;
    const length = lengthOf(this.design);
    const offer = make(
      "p",
      {},
      "Clicker can also price everything afresh, in the order of your list. ",
      button(`New numbers for ${length}`, () => this.pace(length)),
    );
    this.root.querySelector("[data-summary]")?.append(offer);
  }

  /** The report gives ids, for those who edit the text. */
  private nameThings(): void {
    for (const code of this.root.querySelectorAll("code")) {
      const thing = this.design.find(code.textContent ?? "");
      if (!thing) continue;
      const { previousSibling: before, nextSibling: after } = code;
      const named = `${thing.name} (`;
      if (before instanceof Text && after instanceof Text && before.data.endsWith(named)) {
        before.data = before.data.slice(0, -named.length);
        after.data = after.data.slice(1);
      }
      code.replaceWith(make("span", { title: thing.id }, thing.name));
    }
  }

  /** Has each thing, rule and target that the advice names lead to its form or its line. */
  private async link(contents: Contents): Promise<void> {
    const named = [
      ...this.root.querySelectorAll<HTMLElement>(
        "[data-summary] :is(code, span[title]), td > :is(code, span[title])",
      ),
    ];
    const names = named.map((element) => element.title || (element.textContent ?? ""));
    const locations = await adviser.ask("source.find", names, contents);
    for (const [index, element] of named.entries()) {
      if (!locations[index]) continue;
      const follow = orTell(() => this.reveal(names[index] ?? ""));
      const link = make("a", { href: "#" });
      link.onclick = (event) => {
        event.preventDefault();
        follow();
      };
      element.replaceWith(link);
      link.append(element);
    }
  }
}
