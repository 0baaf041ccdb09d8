import type { Game } from "../../generated/messages.ts";
import { downloadHere } from "../../player/saves/transfer.ts";
import type { Tool } from "../../preview/drawer.ts";
import { reason } from "../dom.ts";
import { Frame } from "./game-frame.ts";
import type { LentStore } from "./lent-store.ts";
import type { Entries, FromFrame } from "./messages.ts";

/** A game that is too busy to save at once goes on from its last save. */
const STOP_MS = 250;
const START_MS = 20_000;
/** A build that is replaced this soon, unplayed, was made from a line that was half typed. */
const PASSING_MS = 10_000;
/** One press is good for one download or one tab. */
const BETWEEN_FAVOURS_MS = 500;
/** Of notes that a frame leaves for the next, and of the characters in each. */
const MOST_REMEMBERED = 200;
const MOST_ASKING = 8;

type AskTool = (tool: Tool, question: unknown) => Promise<unknown>;

/** A save that cannot be read is left for the game to deal with. */
function renamedIn(save: string, renames: [string, string][]): string {
  try {
    const parsed: { things: Record<string, Record<string, unknown>> } = JSON.parse(save);
    for (const [old, id] of renames) {
      for (const section of Object.values(parsed.things).filter((section) => old in section)) {
        section[id] = section[old];
        delete section[old];
      }
    }
    return JSON.stringify(parsed);
  } catch {
    return save;
  }
}

/** Plays one build after another, each from the save of the last, with no gap between them. */
export class Stage {
  onPlay: () => void = () => {};
  onPress: (id: string) => void = () => {};
  /** Of ids, for the next build's save. */
  readonly renames: [old: string, id: string][] = [];
  /** Of the link that the game came in. */
  lineage = "";
  /** What the store held when the last build that counts was left. */
  private checkpoint: Entries = [];
  private favourAt = 0;
  private shown: Frame | undefined;
  /** The frame whose writes count. */
  private owner: Frame | undefined;
  private next: Frame;
  private asking = 0;
  private readonly remembered = new Map<string, string>();

  /** With `askTool` it is the author's, who would rather go on playing than be told of storage. */
  constructor(
    private readonly host: HTMLElement,
    private readonly store: LentStore,
    private readonly askTool?: AskTool,
  ) {
    this.next = new Frame(host);
    store.onChangeElsewhere = (change) => this.owner?.send({ storedElsewhere: change });
    addEventListener("message", ({ source, ports: [port] }) => {
      const frame = [this.shown, this.next].find((it) => it?.element.contentWindow === source);
      if (!frame || !port) return;
      frame.port = Object.assign(port, {
        onmessage: ({ data }: MessageEvent<FromFrame>) => this.hear(frame, Object(data)),
      });
      // A game that reloads its page is started again.
      this.start(frame);
    });
  }

  /** One at a time. `stored` takes the place of the game's save. Throws if the game never starts. */
  async show(game: Game, allowsScripts: boolean, stored?: Entries): Promise<void> {
    const old = this.shown;
    const frame = this.next;
    old?.send({ stop: true });
    await old?.reaches("stopped", STOP_MS);
    if (stored) this.store.replaceAll(stored);
    if (this.askTool) this.forgetPassingBuild(old, game);
    Object.assign(frame, {
      game,
      allowsScripts,
      follows: old !== undefined && !stored,
      startedAt: Date.now(),
    });
    this.owner = frame;
    this.start(frame);
    const isReady = await frame.reaches("ready", START_MS);
    old?.element.remove();
    this.shown = isReady ? frame : undefined;
    Object.assign(frame.element, { className: "", inert: false });
    if (!isReady) frame.element.remove();
    this.next = new Frame(this.host);
    if (!isReady) throw new Error("The game did not start in 20 seconds, so it was stopped.");
  }

  close(): void {
    this.owner = undefined;
    this.host.replaceChildren();
  }

  /** On the way to `250_000` an ending is reached at `25`, and that must not stay in the save. */
  private forgetPassingBuild(old: Frame | undefined, game: Game): void {
    if (old && !old.wasPlayed && Date.now() - old.startedAt < PASSING_MS)
      this.store.replaceAll(this.checkpoint);
    this.store.dropUnplayedGames(game.id);
    const renames = this.renames.splice(0);
    const save = this.store.all().find(([key]) => key === `${game.id}-save`);
    if (save && renames.length > 0) this.store.write(save[0], renamedIn(save[1], renames));
    this.checkpoint = this.store.all();
  }

  private get room(): number {
    return this.askTool || this.store.isLasting ? this.store.room : 0;
  }

  /** Whether the visitor has just pressed something, which in a frame counts for this page too. */
  private mayDoFavour(): boolean {
    if (
      navigator.userActivation?.isActive === false ||
      Date.now() - this.favourAt < BETWEEN_FAVOURS_MS
    )
      return false;
    this.favourAt = Date.now();
    return true;
  }

  private start(frame: Frame): void {
    const { game, allowsScripts } = frame;
    if (!game) return;
    const hasTools = this.askTool !== undefined;
    frame.send({
      start: {
        files: game.files,
        allowsScripts,
        host: {
          store: hasTools ? game.id : undefined,
          lineage: this.lineage,
          wasRunning: frame.follows,
        },
        stored: this.store.all(),
        room: this.room,
        remembered: [...this.remembered],
        hasTools,
      },
    });
  }

  private async hear(frame: Frame, message: FromFrame): Promise<void> {
    if (frame !== this.owner) return;
    if ("is" in message) {
      frame.onState(message.is);
      if (message.is !== "played") return;
      frame.wasPlayed = true;
      this.onPlay();
    } else if ("pressed" in message) {
      this.onPress(String(message.pressed));
    } else if ("download" in message) {
      const [name, text] = message.download;
      const safeName = /^[\w-]+\.(json|txt)$/.test(name) ? name : "save.json";
      if (this.mayDoFavour()) downloadHere(String(safeName), String(text));
    } else if ("open" in message) {
      const address = String(message.open);
      if (/^(https?|mailto):/i.test(address) && this.mayDoFavour())
        open(address, "_blank", "noopener,noreferrer");
    } else if ("store" in message) {
      const [key, value] = message.store;
      this.store.write(String(key), value === null ? null : String(value));
      if (!this.askTool && !this.store.isLasting) frame.send({ room: 0 });
    } else if ("remember" in message) {
      const [key = "", value = ""] = message.remember.map((text) =>
        String(text ?? "").slice(0, MOST_REMEMBERED),
      );
      if (this.remembered.size < MOST_REMEMBERED) this.remembered.set(key, value);
    } else if (this.askTool && this.asking < MOST_ASKING) {
      this.asking++;
      try {
        frame.send({
          asked: message.ask,
          answer: await this.askTool(message.tool, message.question),
        });
      } catch (error) {
        frame.send({ asked: message.ask, refusal: reason(error) });
      }
      this.asking--;
    }
  }
}
