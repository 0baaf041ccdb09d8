import cards from "built-cards";
import type { FormEdit } from "../../generated/messages.ts";
import { confirmed } from "../dialogs/ask.ts";
import { IS_WEBKIT } from "../dialogs/keeping.ts";
import {
  button,
  fileSize,
  make,
  moment,
  onChoose,
  onDrop,
  onPress,
  orTell,
  part,
  showView,
  tell,
} from "../dom.ts";
import { type Chosen, chosen } from "../dropped.ts";
import { builder } from "../engine/client.ts";
import { Consent } from "../play/consent.ts";
import { LentStore, type SavedGame, sizeOf } from "../play/lent-store.ts";
import { type Contents, stem, unpacked, withFiles } from "../project/contents.ts";
import { newLuck } from "../project/project.ts";
import { forgetReleases } from "../project/released.ts";
import * as journal from "../storage/journal.ts";
import { Keeper } from "../storage/keeper.ts";
import * as library from "../storage/library.ts";
import { projectIn } from "./opening.ts";
import { type Card, copyOf } from "./samples.ts";
import { showWizard } from "./wizard.tsx";

/** Only a sample is sure to hold nothing of a stranger's. */
export type Origin = "sample" | "file" | "link" | "duplicate";
type Begin = (title: string, contents: Contents, origin: Origin) => void;

/** The first screen: the author's own games, and what a new one can start from. */
export function showStart(begin: Begin): void {
  showView("start");
  const open = async (card: Card | undefined, fetch: () => Promise<Contents>): Promise<void> => {
    const view = part("start");
    if (view.ariaBusy === "true") return;
    view.ariaBusy = "true";
    const contents = await fetch().finally(() => view.removeAttribute("aria-busy"));
    begin(card?.title ?? stem(contents), contents, card ? "sample" : "file");
  };
  for (const card of cards) {
    const start = orTell(() => open(card, () => copyOf(card)));
    if (card.group === "starter") part("start-now").onclick = start;
    part(card.group === "recipe" ? "recipes" : "games").append(
      make("li", {}, drawCard(card, start)),
    );
  }
  onPress("make-own", () =>
    showWizard((title, contents, news) => {
      begin(title, contents, "sample");
      tell(news);
    }),
  );
  const openFiles = (files: Chosen[]): Promise<void> => open(undefined, () => projectIn(files));
  for (const way of ["file", "folder"]) {
    onChoose(`${way}-input`, (files) => openFiles(files.map(chosen)));
    onPress(`open-${way}`, () => part(`${way}-input`).click());
  }
  onDrop(async (files) => openFiles(await files));
  part("own-short-lived").hidden = !IS_WEBKIT;
  listOwn(begin);
  listSaves();
}

function drawCard(card: Card, onclick: () => void): HTMLElement {
  const art = make("span", { className: "art", ariaHidden: "true" });
  if (card.background) art.style.setProperty("--ground", card.background);
  if (card.accent) art.style.setProperty("--disc", card.accent);
  if (card.scene) art.style.backgroundImage = `url("${card.scene}")`;
  const picture = card.picture ? make("img", { src: card.picture, alt: "" }) : card.emoji;
  art.append(make("span", {}, picture ?? "📖"));
  const words = make("span", { className: "words" });
  words.append(make("strong", {}, card.title), make("span", {}, card.about));
  return make("button", { type: "button", className: "card", onclick }, art, words);
}

async function listOwn(begin: Begin): Promise<void> {
  const stored = await library.list().catch(() => []);
  const noted = new Map(
    journal
      .list()
      .reverse()
      .map(([, note]) => [note.id, note]),
  );
  for (const { id } of stored) noted.delete(id);
  const own = [...noted.values(), ...stored];
  part("own").hidden = own.length === 0;
  part("own-list").replaceChildren(...own.map((game) => drawOwn(game, begin)));
}

/** With an id of its own, so that its players' saves stay apart from the original's. */
async function duplicate(id: string, begin: Begin): Promise<void> {
  const { title, contents } = (await Keeper.open(id)).project;
  const copy = unpacked(await builder.ask("project.remix", newLuck(), contents));
  const edits: FormEdit[] = [{ put: [["game", "title"], JSON.stringify(`${title} (copy)`)] }];
  const { files } = await builder
    .ask("form.edit", { edits, isPublished: false }, copy)
    .catch(() => ({ files: [] }));
  begin(`${title} (copy)`, withFiles(copy, files), "duplicate");
}

function drawOwn(game: journal.Note & Partial<library.Stored>, begin: Begin): HTMLElement {
  const { id, title, at, copy, revision } = game;
  const isCopied = copy !== undefined && copy.revision === revision;
  const remove = button("Delete", async () => {
    const loss = isCopied ? "Your copy outside the browser stays." : "It has no up-to-date copy.";
    if (!(await confirmed(`Delete ${title}?`, `Its history goes too. ${loss}`, "Delete"))) return;
    for (const [name, note] of journal.list()) if (note.id === id) journal.remove(name);
    await library.remove(id).catch(() => {});
    new LentStore(`project:${id}`).replaceAll([]);
    Consent.forget(`project:${id}`);
    forgetReleases(id);
    await listOwn(begin);
  });
  remove.ariaLabel = `Delete ${title}`;
  const where = isCopied ? "has a copy outside the browser" : "only in this browser";
  const link = make("a", { href: `#project=${id}` }, make("strong", {}, title));
  link.append(make("span", {}, `${moment(at)} · ${where}`));
  const twin = Object.assign(
    button("Duplicate", () => duplicate(id, begin)),
    { ariaLabel: `Duplicate ${title}` },
  );
  return make("li", {}, link, twin, remove);
}

function listSaves(): void {
  const games = LentStore.ofLinks().flatMap((store) => store.games());
  games.sort((a, b) => b.savedAt - a.savedAt);
  part("saves").hidden = games.length === 0;
  part("saves-list").replaceChildren(...games.map(drawSave));
}

function drawSave(game: SavedGame): HTMLElement {
  const { store, title, savedAt } = game;
  const remove = button("Remove", async () => {
    const words = "Its backups go too. If you open its link again, you start from the beginning.";
    if (!(await confirmed(`Remove your save of ${title}?`, words, "Remove"))) return;
    store.remove(game);
    if (store.size === 0) Consent.forget(store.owner);
    listSaves();
  });
  remove.ariaLabel = `Remove the save of ${title}`;
  const facts = [fileSize(sizeOf(game.entries))];
  if (savedAt > 0)
    facts.unshift(`${game.hasProgress ? "Played" : "Only opened"} ${moment(savedAt)}`);
  const about = make("div", {}, make("strong", {}, title), make("span", {}, facts.join(" · ")));
  return make("li", {}, about, remove);
}
