import type { Game } from "../../generated/messages.ts";
import { button, make, onPress, part, showView } from "../dom.ts";
import { builder } from "../engine/client.ts";
import { type Contents, stem, unpacked } from "../project/contents.ts";
import { newLuck } from "../project/project.ts";
import { Consent, hasOwnScript } from "./consent.ts";
import { frameWords } from "./frame-words.ts";
import { LentStore, type SavedGame } from "./lent-store.ts";
import type { Entries } from "./messages.ts";
import { Stage } from "./stage.ts";

/** With less room than this, in characters, a game has none for its backups. */
const LITTLE_ROOM = 50_000;

/** Plays the game in a link. Nothing of it becomes a project until the visitor asks. */
export async function playLink(
  link: string,
  remix: (title: string, contents: Contents) => void,
): Promise<void> {
  showView("shared");
  const { project, lineage, digest } = await builder.ask("project.from_link", link);
  const contents = unpacked(project);
  let title = stem(contents);
  let stage: Stage | undefined;
  onPress("remix", async () => {
    // Under an id of its own, so that its players' saves stay apart from the original's.
    const own = unpacked(await builder.ask("project.remix", newLuck(), contents));
    stage?.close();
    remix(title, own);
  });
  part("remix").hidden = false;

  const plain = await build(contents, false);
  title = plain.title;
  document.title = title;
  part("shared-title").textContent = title;
  const { language, word } = frameWords(plain);
  Object.assign(part("shared"), { lang: language, dir: "auto" });
  part("made-with").textContent = word("frame_made_with");
  part("remix").textContent = word("frame_remix");
  part("shared-full-words").textContent = word("frame_full");
  // A script can name any id, so its store is one that only this very link can name.
  const store = new LentStore(hasOwnScript(plain) ? `script:${digest}` : `link:${plain.id}`);
  const consent = new Consent(store.owner, part("shared-script"));
  stage = new Stage(part("shared-stage"), store);
  stage.lineage = lineage;

  const play = async (stored?: Entries): Promise<void> => {
    const game = consent.isGiven ? await build(contents, true) : plain;
    await consent.watch(game, () => stage.show(game, consent.isGiven, stored));
  };
  consent.onGive = play;
  offerEarlierSave(store, plain, play);
  part("shared-full").hidden = store.room >= LITTLE_ROOM;
  await play();
  part("shared-status").textContent = "";
}

async function build(contents: Contents, allowsScripts: boolean): Promise<Game> {
  const { game } = await builder.ask("game.build", { allowsScripts }, contents);
  if (!game)
    throw new Error("This game has a mistake, so it cannot be played. Remix it to see why.");
  return game;
}

/** An earlier link to the game has another store, if either has script. */
function offerEarlierSave(store: LentStore, game: Game, play: (stored: Entries) => unknown): void {
  const played = LentStore.ofLinks()
    .flatMap((other) => other.games())
    .filter(({ name, hasProgress }) => hasProgress && name.split("~")[0] === game.id)
    .sort((a, b) => b.savedAt - a.savedAt);
  const earlier = played.find(({ title }) => title === game.title) ?? played[0];
  if (!earlier || played.some((saved) => saved.store.owner === store.owner)) return;
  const strip = part("shared-save");
  const { word } = frameWords(game);
  const take = button(word("use_save"), () => {
    strip.hidden = true;
    return play(entriesFor(game.id, earlier));
  });
  const words = word("frame_earlier_save").replace("{title}", () => earlier.title);
  const close = button("×", () => strip.toggleAttribute("hidden"), "plain");
  close.ariaLabel = word("close");
  strip.replaceChildren(make("p", {}, words), take, close);
  strip.hidden = false;
}

/** Without the label that says whose they are, so that the game does not ask a second time. */
function entriesFor(id: string, { name, entries }: SavedGame): Entries {
  const unlabelled = entries.filter(([key]) => !/-(title|source|offer)$/.test(key));
  return unlabelled.map(([key, value]) => [id + key.slice(name.length), value]);
}
