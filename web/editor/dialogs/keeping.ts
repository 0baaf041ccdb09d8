import { download, moment, onPress, part, prose } from "../dom.ts";
import { WorkerClient } from "../engine/client.ts";
import { type Contents, stem } from "../project/contents.ts";
import { FolderCopy } from "../storage/folder.ts";
import type { Keeper } from "../storage/keeper.ts";

/** Its own, so that a copy can be had even while a build never ends. */
const packer = new WorkerClient();

/** Every browser on an iPhone or iPad is WebKit too. */
export const IS_WEBKIT = navigator.vendor.startsWith("Apple");
const DAY_MS = 24 * 3_600_000;

/** After the game's title, since its file keeps the name that it began with. */
export function downloadName(contents: Contents): string {
  const title = part("title").textContent ?? "";
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? stem(contents)
  );
}

export async function downloadProject(keeper: Keeper): Promise<void> {
  const { contents, changedAt } = keeper.project;
  const zip = await packer.ask("project.to_zip", Math.floor(changedAt / 1000), contents);
  download(`${downloadName(contents)}-project.zip`, zip);
  keeper.copied(contents);
}

/** Always shows where the work is kept, and offers ways to keep it better. */
export function bindKeeping(keeper: Keeper): void {
  const folder = new FolderCopy(keeper);
  let isPressing = IS_WEBKIT;
  let hasWork = keeper.wasStored;
  const draw = (): void => {
    const hasFreshCopy = keeper.isCopied || Date.now() - (keeper.copy?.at ?? 0) < DAY_MS;
    part("short-lived").hidden = !isPressing || !hasWork || hasFreshCopy || keeper.isAtRisk;
    const [level, words] = summary(keeper, folder);
    const sign = part("open-keeping");
    sign.dataset.level = level;
    sign.textContent = words;
    part("at-risk").hidden = !keeper.isAtRisk;
    part("at-risk-why").textContent = keeper.trouble ?? "";
    part("keeping-copy").textContent = aboutCopy(keeper);
    part("keeping-folder").replaceChildren(...prose(aboutFolder(keeper, folder)));
    part("choose-folder").hidden = !FolderCopy.isPossible;
    part("allow-folder").hidden = !folder.needsPermission;
  };
  keeper.onNews = draw;
  keeper.project.onChange(() => {
    hasWork = true;
    draw();
  });
  onPress("short-lived-close", () => {
    isPressing = false;
    draw();
  });
  draw();

  onPress("open-keeping", async () => {
    const isPersistent = await navigator.storage?.persisted?.().catch(() => false);
    let promise = "A browser may clear that without asking, so keep a copy.";
    if (IS_WEBKIT) promise = part("short-lived-words").textContent ?? "";
    else if (isPersistent)
      promise = "The browser has promised to keep it, until someone clears this site's data.";
    part("keeping-browser").textContent =
      keeper.trouble ?? `Every change is saved here. ${promise}`;
    part<HTMLDialogElement>("keeping").showModal();
  });
  for (const id of ["keeping-zip", "at-risk-zip", "short-lived-zip"])
    onPress(id, () => downloadProject(keeper));
  onPress("choose-folder", () => folder.choose());
  onPress("allow-folder", () => folder.askPermission());
}

function summary(keeper: Keeper, folder: FolderCopy): [level: string, words: string] {
  if (keeper.isAtRisk) return ["bad", "Not saved"];
  if (keeper.trouble) return ["fair", "Only in your copy"];
  if (keeper.folder && folder.trouble) return ["fair", "Saved here; folder is old"];
  // The folder follows within a pause, which is too short to announce.
  if (keeper.folder) return ["good", "Saved here and in a folder"];
  if (keeper.isCopied) return ["good", "Saved, with a copy outside"];
  return ["fair", keeper.copy ? "Saved; changed since your copy" : "Saved only in this browser"];
}

function aboutCopy({ copy, isCopied }: Keeper): string {
  if (!copy) return "There is no copy outside this browser yet.";
  return `The last copy was made on ${moment(copy.at)}. ${isCopied ? "It has every change." : "You have changed the game since."}`;
}

function aboutFolder(keeper: Keeper, { trouble }: FolderCopy): string {
  if (!FolderCopy.isPossible) return "This browser cannot write to a folder. Chrome and Edge can.";
  if (!keeper.folder) {
    return "Each change can be written to a folder. Make a new one, such as Games inside Documents, and choose that: the browser refuses Documents, Desktop and Downloads themselves.";
  }
  const name = `\`${keeper.folder.handle.name}\``;
  return trouble ? `${name} is not up to date. ${trouble}` : `Each change is written to ${name}.`;
}
