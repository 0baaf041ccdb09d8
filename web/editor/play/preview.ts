import type { Game, Jump, Problem, Why } from "../../generated/messages.ts";
import type { Tool } from "../../preview/drawer.ts";
import { onPress, part, reason } from "../dom.ts";
import { builder, WorkerClient } from "../engine/client.ts";
import { type Contents, mistakeIn } from "../project/contents.ts";
import type { Project } from "../project/project.ts";
import { Consent } from "./consent.ts";
import { LentStore } from "./lent-store.ts";
import { Stage } from "./stage.ts";

/** The running game beside the source. */
export class Preview {
  onPlay: () => void = () => {};
  /** Told the id of a thing that is pressed in the game. */
  onPress: (id: string) => void = () => {};
  /** Told of each build: its game unless it failed, and all its problems, a template's too. */
  onBuild: (contents: Contents, game: Game | null, problems: Problem[]) => void = () => {};
  /** Call it when the pane comes into view. */
  readonly refresh: () => void;
  private readonly stage: Stage;
  private readonly consent: Consent;
  private readonly jumper = new WorkerClient(true);
  private built: Contents | undefined;
  /** The last good build, until it is on show. */
  private waiting: Game | undefined;
  private hasBuilt = false;

  constructor(private readonly project: Project) {
    const store = new LentStore(`project:${project.id}`);
    this.stage = new Stage(part("stage"), store, (tool, question) => this.askTool(tool, question));
    this.consent = new Consent(store.owner, part("play-script"));
    this.refresh = project.follow(() => this.update().catch((error) => this.say(reason(error))));
    this.consent.onGive = () => {
      this.built = undefined;
      this.refresh();
    };
    this.stage.onPlay = () => {
      this.takeOver();
      this.onPlay();
    };
    this.stage.onPress = (id) => this.onPress(id);
    onPress("phone-size", () => {
      part("phone-size").ariaPressed = String(part("stage").classList.toggle("is-phone"));
    });
    for (const type of ["focus", "pointerdown"]) addEventListener(type, () => this.takeOver());
  }

  /** So that the author's own progress follows an id that gets no `was`. */
  noteRenames(renames: [string, string][]): void {
    this.stage.renames.push(...renames);
  }

  private takeOver(): void {
    if (!this.project.isFollowingAnotherTab) return;
    this.project.isFollowingAnotherTab = false;
    this.refresh();
  }

  private async update(): Promise<void> {
    const { contents } = this.project;
    if (contents !== this.built) {
      this.built = contents;
      const { game, problems } = await builder.ask(
        "game.build",
        { allowsScripts: this.consent.isGiven },
        contents,
      );
      this.onBuild(contents, game, problems);
      this.waiting = game ?? this.waiting;
      this.hasBuilt ||= game !== null;
      const still = this.hasBuilt ? "This is the last version that worked." : "Mend it to play.";
      this.say(game ? "" : `${mistakeIn(contents, problems)}. ${still}`);
    }
    const game = this.waiting;
    // A game that started here would pause the one in the tab that is being typed in.
    if (!game || part("play").hidden || this.project.isFollowingAnotherTab) return;
    this.waiting = undefined;
    await this.consent.watch(game, () => this.stage.show(game, this.consent.isGiven));
    performance.mark("game");
  }

  private say(text: string): void {
    part("play-status").textContent = text;
  }

  /** The engine refuses a question of the wrong shape, which a game's script could send. */
  private async askTool(tool: Tool, question: unknown): Promise<unknown> {
    const { contents } = this.project;
    switch (tool) {
      case "tools":
        return builder.ask("game.tools", null, contents);
      case "why":
        return builder.ask("game.why", question as Why, contents);
      case "undefined":
        return builder.ask("game.undefined", question as number[], contents);
      case "jump":
        this.jumper.stop();
        return this.jumper.ask("bots.jump", question as Jump, contents);
      default:
        throw new Error("There is no such tool.");
    }
  }
}
