/** Two games on one site may have one id. Each then gets a store of its own. */

import { type Core, Kinship } from "../../prebuilt/core.js";
import { host } from "../host.ts";
import { storeOffer } from "./offer.ts";
import { Store } from "./store.ts";

/** The store with this game's save, or else a new one that offers the save of its namesake. */
export function chooseStore(core: Core, id: string): Store {
  const named = host().store;
  if (named?.split("~")[0] === id) return labelled(new Store(named));

  const used: Store[] = [];
  let free = new Store(id);
  while (free.read("save") !== null || free.read("title") !== null) {
    used.unshift(free);
    free = new Store(`${id}~${used.length + 1}`);
  }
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
