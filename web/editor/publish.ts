import { generate } from "lean-qr/nano";
import { downloadName, downloadProject } from "./dialogs/keeping.ts";
import { download, fileSize, make, onPress, part, reason, tell } from "./dom.ts";
import { builder } from "./engine/client.ts";
import { isTheme, unpacked, withFiles } from "./project/contents.ts";
import { newLuck } from "./project/project.ts";
import { isPublished, lastRelease, losses, notePublished } from "./project/released.ts";
import type { Keeper } from "./storage/keeper.ts";
import { settings } from "./storage/settings.ts";

type SizedFile = [path: string, bytes: number];

/** A message in Discord may have this many characters, and other chats allow little more. */
const FITS_A_CHAT = 2_000;
/** A longer link makes a code that is too fine for a phone to read from a screen. */
const FITS_A_CODE = 2_300;
/** Past this, mail and notes apps are not to be relied on either. */
const CAN_BE_SENT = 60_000;

/** The project came from a file, so its game's id may be that of someone else's game. */
export function noteBorrowedId(project: string): void {
  settings.write(`borrowed-id.${project}`, "1");
}

/** The ways out: a link, the game as a zip, and the project as a zip. */
export class Publisher {
  onShare: () => void = () => {};
  /** Call it when the pane comes into view. */
  readonly refresh: () => void;

  constructor(private readonly keeper: Keeper) {
    const { project } = keeper;
    const link = part<HTMLInputElement>("link");
    this.refresh = project.follow(() => this.drawLink().catch((error) => this.say(reason(error))));
    project.onChange(() => part("link-row").setAttribute("inert", ""));
    link.onfocus = () => {
      link.select();
      this.noteShared();
    };
    part("try-link").onclick = () => this.noteShared();
    part("code").ontoggle = () => this.noteShared();
    // A game from an earlier visit may have players, who have it as it stands now.
    if (isPublished(project.id) && !lastRelease(project.id)) this.noteRelease();
    onPress("game-file", async () => {
      download(
        `${downloadName(project.contents)}.html`,
        await builder.ask("game.single", null, project.contents),
      );
      this.noteShared();
    });
    onPress("copy-link", async () => {
      link.focus();
      const isCopied = await navigator.clipboard?.writeText(link.value).then(
        () => true,
        () => false,
      );
      tell(isCopied ? "The link is copied." : "The link is selected. Copy it with Ctrl+C.");
    });
    onPress("game-zip", async () => {
      const { contents, changedAt } = project;
      download(
        `${downloadName(contents)}.zip`,
        await builder.ask("game.zip", Math.floor(changedAt / 1000), contents),
      );
      this.noteShared();
    });
    onPress("project-zip", () => downloadProject(keeper));
    this.askWhoseGame();
  }

  private noteShared(): void {
    this.noteRelease();
    this.onShare();
  }

  private async noteRelease(): Promise<void> {
    const { id, contents } = this.keeper.project;
    notePublished(id);
    notePublished(id, await builder.ask("form.saved", null, contents).catch(() => undefined));
  }

  private async drawLosses(): Promise<void> {
    const { id, contents } = this.keeper.project;
    const old = lastRelease(id);
    const now = old && (await builder.ask("form.saved", null, contents).catch(() => undefined));
    const lines = old && now ? losses(old, now) : [];
    part("losses").hidden = lines.length === 0;
    part("losses-list").replaceChildren(...lines.map((line) => make("li", {}, line)));
  }

  private askWhoseGame(): void {
    const { project } = this.keeper;
    const settle = (): void => {
      settings.write(`borrowed-id.${project.id}`, null);
      part("whose").hidden = true;
    };
    part("whose").hidden = settings.read(`borrowed-id.${project.id}`) === null;
    onPress("keep-id", settle);
    onPress("own-id", async () => {
      const { contents } = project;
      const own = unpacked(await builder.ask("project.remix", newLuck(), contents));
      if (project.contents !== contents) return;
      const theme = own.files.get(own.main);
      project.change(withFiles(contents, [[own.main, theme]]), "giving it its own id");
      settle();
    });
  }

  noteBuild(mistake: string | undefined): void {
    part("publish-status").textContent = mistake
      ? `${mistake}, so players would not get the game that you mean. Mend that first.`
      : "";
    for (const id of ["copy-link", "game-zip", "game-file"])
      part(id).toggleAttribute("disabled", !!mistake);
  }

  private async drawLink(): Promise<void> {
    if (part("publish").hidden) return;
    const { contents, id } = this.keeper.project;
    const { link: packed, files } = await builder.ask("project.to_link", id.slice(0, 6), contents);
    drawFiles(files);
    await this.drawLosses();
    const address = `${location.href.split("#")[0]}#game=${packed}`;
    const length = packed === null ? Infinity : address.length;
    part("link-row").hidden = length > CAN_BE_SENT;
    part("code").hidden = length > FITS_A_CODE || location.protocol === "file:";
    if (!part("code").hidden)
      generate(address).toCanvas(part<HTMLCanvasElement>("code-canvas"), { off: [255, 255, 255] });
    part("link-row").inert = contents !== this.keeper.project.contents;
    part<HTMLInputElement>("link").value = part<HTMLAnchorElement>("try-link").href = address;
    if (files.length === 0) this.say("There is no link while the game has a mistake.");
    else this.say(aboutLink(length) + (length > FITS_A_CHAT ? aboutBulk(files) : ""));
  }

  private say(text: string): void {
    part("link-note").textContent = text;
  }
}

function aboutLink(length: number): string {
  const instead = "the game as one file, below";
  if (length > CAN_BE_SENT)
    return `This game is too large for a link that can be sent. Send ${instead}.`;
  if (location.protocol === "file:") {
    return `This editor is opened from a disk, so the link works only on this computer. Send ${instead}.`;
  }
  const size = `${length.toLocaleString("en")} characters`;
  if (length <= FITS_A_CHAT) return `At ${size}, it fits in a chat message.`;
  return `At ${size}, it is too long for some chat apps, which would cut it. Send it by email, or send ${instead}.`;
}

function drawFiles(files: SizedFile[]): void {
  part("link-files").hidden = files.length === 0;
  const count = files.length === 1 ? "one file" : `${files.length} files`;
  part("link-count").textContent = `The link holds ${count}, and nothing else of the project`;
  const rows = files.map(([path, bytes]) =>
    make("li", {}, make("code", {}, path), ` ${fileSize(bytes)}`),
  );
  part("link-list").replaceChildren(...rows);
}

/** Names a file, other than a theme, that is over half of the game. */
function aboutBulk(files: SizedFile[]): string {
  const whole = files.reduce((sum, [, bytes]) => sum + bytes, 0);
  const [path] = files.find(([path, bytes]) => !isTheme(path) && bytes > whole / 2) ?? [];
  return path ? ` Most of it is ${path}.` : "";
}
