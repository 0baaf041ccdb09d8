import { downloadName, downloadProject } from "./dialogs/keeping.ts";
import { download, onPress, part, reason, tell } from "./dom.ts";
import { builder } from "./engine/helper.ts";
import { type Contents, isTheme } from "./project/contents.ts";
import type { Keeper } from "./storage/keeper.ts";

/** A message in Discord may have this many characters, and other chats allow little more. */
const FITS_A_CHAT = 2_000;
/** Past this, mail and notes apps are not to be relied on either. */
const CAN_BE_SENT = 60_000;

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
    link.onfocus = () => link.select();
    onPress("copy-link", async () => {
      link.focus();
      const isCopied = await navigator.clipboard?.writeText(link.value).then(
        () => true,
        () => false,
      );
      tell(isCopied ? "The link is copied." : "The link is selected. Copy it with Ctrl+C.");
      this.onShare();
    });
    onPress("game-zip", async () => {
      const { contents, changedAt } = project;
      download(
        `${downloadName(contents)}.zip`,
        await builder.ask("game.zip", Math.floor(changedAt / 1000), contents),
      );
      this.onShare();
    });
    onPress("project-zip", () => downloadProject(keeper));
  }

  noteBuild(mistake: string | undefined): void {
    part("publish-status").textContent = mistake
      ? `${mistake}, so nobody could play it. Mend that first.`
      : "";
    for (const id of ["copy-link", "game-zip"]) part(id).toggleAttribute("disabled", !!mistake);
  }

  private async drawLink(): Promise<void> {
    if (part("publish").hidden) return;
    const { contents } = this.keeper.project;
    const packed = await builder.ask("project.to_link", null, contents);
    const address = `${location.href.split("#")[0]}#game=${packed}`;
    const length = packed === null ? Infinity : address.length;
    part("link-row").hidden = length > CAN_BE_SENT;
    part("link-row").inert = contents !== this.keeper.project.contents;
    part<HTMLInputElement>("link").value = part<HTMLAnchorElement>("try-link").href = address;
    this.say(aboutLink(length) + (length > FITS_A_CHAT ? aboutBulk(contents) : ""));
  }

  private say(text: string): void {
    part("link-note").textContent = text;
  }
}

function aboutLink(length: number): string {
  const instead = "the project's zip, below, which opens in this editor";
  if (length > CAN_BE_SENT)
    return `This game is too large for a link that can be sent. Send ${instead}.`;
  if (location.protocol === "file:") {
    return `This editor is opened from a disk, so the link works only on this computer. Send ${instead}.`;
  }
  const size = `${length.toLocaleString("en")} characters`;
  if (length <= FITS_A_CHAT) return `At ${size}, it fits in a chat message.`;
  return `At ${size}, it is too long for some chat apps, which would cut it. Send it by email, or send ${instead}.`;
}

/** Names a file, other than a theme, that is over half of the project. */
function aboutBulk({ files }: Contents): string {
  const whole = [...files.values()].reduce((sum, { length }) => sum + length, 0);
  const [path] = [...files].find(([path, body]) => !isTheme(path) && body.length > whole / 2) ?? [];
  return path ? ` Most of it is ${path}, which counts until it is removed under Files.` : "";
}
