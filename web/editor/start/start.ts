import cards from "built-cards";
import { confirmed } from "../dialogs/ask.ts";
import { button, make, moment, onChoose, onDrop, onPress, orTell, part, showView } from "../dom.ts";
import { LentStore } from "../play/lent-store.ts";
import { type Contents, stem } from "../project/contents.ts";
import * as journal from "../storage/journal.ts";
import * as library from "../storage/library.ts";
import { projectIn } from "./opening.ts";
import { type Card, copyOf } from "./samples.ts";

type Begin = (title: string, contents: Contents) => void;

/** The first screen: the author's own games, and what a new one can start from. */
export function showStart(begin: Begin): void {
  showView("start");
  const open = async (title: string | undefined, fetch: () => Promise<Contents>): Promise<void> => {
    const view = part("start");
    if (view.ariaBusy === "true") return;
    view.ariaBusy = "true";
    const contents = await fetch().finally(() => view.removeAttribute("aria-busy"));
    begin(title ?? stem(contents), contents);
  };
  for (const card of cards) {
    const start = orTell(() => open(card.title, () => copyOf(card)));
    if (card.group === "starter") part("start-now").onclick = start;
    part(card.group === "recipe" ? "recipes" : "games").append(
      make("li", {}, drawCard(card, start)),
    );
  }
  const openFiles = (files: File[]): Promise<void> => open(undefined, () => projectIn(files));
  for (const way of ["file", "folder"]) {
    onChoose(`${way}-input`, openFiles);
    onPress(`open-${way}`, () => part(`${way}-input`).click());
  }
  onDrop(openFiles);
  listOwn();
}

function drawCard(card: Card, onclick: () => void): HTMLElement {
  const art = make("span", { className: "art", ariaHidden: "true" });
  if (card.background) art.style.setProperty("--ground", card.background);
  if (card.accent) art.style.setProperty("--disc", card.accent);
  if (card.scene) art.style.backgroundImage = `url("${card.scene}")`;
  const picture = card.picture ? make("img", { src: card.picture, alt: "" }) : card.emoji;
  art.append(make("span", {}, picture ?? "📖"));
  const words = make("span", { className: "words", lang: card.language ?? "en" });
  words.append(make("strong", {}, card.title), make("span", {}, card.about));
  return make("button", { type: "button", className: "card", onclick }, art, words);
}

async function listOwn(): Promise<void> {
  const stored = await library.list().catch(() => []);
  const own = [...journal.list().filter(({ id }) => !stored.some((it) => it.id === id)), ...stored];
  part("own").hidden = own.length === 0;
  part("own-list").replaceChildren(...own.map(drawOwn));
}

function drawOwn({
  id,
  title,
  at,
  copy,
  revision,
}: journal.Note & Partial<library.Stored>): HTMLElement {
  const isCopied = copy !== undefined && copy.revision === revision;
  const remove = button("Delete", async () => {
    const loss = isCopied ? "Your copy outside the browser stays." : "It has no up-to-date copy.";
    if (!(await confirmed(`Delete ${title}?`, `Its history goes too. ${loss}`, "Delete"))) return;
    journal.remove(id);
    await library.remove(id).catch(() => {});
    new LentStore(`project:${id}`).clear();
    await listOwn();
  });
  remove.ariaLabel = `Delete ${title}`;
  const where = isCopied ? "has a copy outside the browser" : "only in this browser";
  const link = make("a", { href: `#project=${id}` }, make("strong", {}, title));
  link.append(make("span", {}, `${moment(at)} · ${where}`));
  return make("li", {}, link, remove);
}
