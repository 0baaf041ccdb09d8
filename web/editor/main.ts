/** Chooses a screen by the address: `#project=ID`, `#game=LINK`, or else the first one. */

import { part, prose, reason, tell } from "./dom.ts";
import { engineModule } from "./engine/load.ts";
import { Consent } from "./play/consent.ts";
import { playLink } from "./play/shared.ts";
import type { Contents } from "./project/contents.ts";
import { noteUnpublished } from "./project/released.ts";
import { noteBorrowedId } from "./publish.ts";
import { type Origin, showStart } from "./start/start.ts";
import { Keeper } from "./storage/keeper.ts";
import { openWorkbench } from "./workbench.ts";

let keeper: Keeper | undefined;

function begin(title: string, contents: Contents, origin: Origin): void {
  if (keeper) return;
  part("notice").replaceChildren();
  keeper = Keeper.create(title, contents);
  if (origin === "sample") Consent.give(`project:${keeper.project.id}`);
  if (origin === "file") noteBorrowedId(keeper.project.id);
  else noteUnpublished(keeper.project.id);
  history.pushState(null, "", `#project=${keeper.project.id}`);
  openWorkbench(keeper);
}

async function route(): Promise<void> {
  const [, kind, rest = ""] = /^#(\w+)=(.*)/s.exec(location.hash) ?? [];
  if (kind === "game") {
    const refuse = (error: unknown): void =>
      part("shared-status").replaceChildren(...prose(reason(error)));
    return playLink(rest, (title, contents) => begin(title, contents, "link")).catch(refuse);
  }
  if (kind === "project")
    keeper = await Keeper.open(rest).catch((error) => void tell(reason(error)));
  if (keeper) openWorkbench(keeper);
  else showStart(begin);
}

/** Each screen starts on a fresh page, unless that would lose work. */
addEventListener("hashchange", async () => {
  await keeper?.settled();
  if (!keeper?.isAtRisk) return location.reload();
  history.pushState(null, "", `#project=${keeper.project.id}`);
  tell("This game is not saved. Download it before you leave.");
});

addEventListener("click", ({ target }) => {
  if (target instanceof Element) target.closest("[data-close]")?.closest("dialog")?.close();
});

// While the visitor is still choosing. If it fails, the first use tries again and says so.
engineModule().catch(() => {});
route();
