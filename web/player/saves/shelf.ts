/** Two games on one site may have one id. Each then gets a store of its own. */

import { type Core, Kinship } from "../../prebuilt/core.js";
import { host } from "../host.ts";
import { storeOffer } from "./offer.ts";
import { Store } from "./store.ts";

const MOST_EMPTIED = 20;

/** The store with this game's save, or else a new one that offers the save of its namesake. */
export function chooseStore(core: Core, id: string): Store {
  const named = host().store;
  if (named?.split("~")[0] === id) return labelled(new Store(named));

  const { used, free } = storesOf(id);
  const kinshipOf = (store: Store): Kinship | undefined => core.kinship(store.read("save") ?? "");
  const own =
    used.find((store) => kinshipOf(store) === Kinship.Same) ??
    used.find((store) => hasLabel(store) && kinshipOf(store) !== Kinship.Distant);
  if (own) return labelled(own);

  const other = used.find((store) => kinshipOf(store) !== undefined);
  if (other) {
    const title = other.read("title") ?? document.title;
    storeOffer(free, { notice: "other-save", title, save: other.read("save") ?? "" });
  }
  return labelled(free);
}

/** The last made first. One may have been emptied since those after it were made. */
function storesOf(id: string): { used: Store[]; free: Store } {
  const used: Store[] = [];
  let free: Store | undefined;
  for (let number = 1; !free || number <= used.length + MOST_EMPTIED; number++) {
    const store = new Store(number === 1 ? id : `${id}~${number}`);
    if (store.read("save") !== null || store.read("title") !== null) used.unshift(store);
    else free ??= store;
  }
  return { used, free };
}

/** Where the game comes from: the project that made its link, or else its folder on this site. */
function source(): string {
  return host().lineage ?? location.pathname.replace(/[^/]*\.html$/, "");
}

function hasLabel(store: Store): boolean {
  const stored = store.read("source");
  if (stored === source()) return true;
  // A game may move, as on itch.io with each upload. A project's links all have one lineage.
  if (stored !== null && host().lineage !== undefined) return false;
  return (store.read("title") ?? document.title) === document.title;
}

function labelled(store: Store): Store {
  store.label = { title: document.title, source: source() || null };
  return store;
}
