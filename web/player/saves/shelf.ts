/** Two games on one site may have one id. Each then gets a store of its own. */

import { type Core, Kinship } from "../../prebuilt/core.js";
import { host } from "../host.ts";
import { storeOffer } from "./offer.ts";
import { Store } from "./store.ts";

/** The store with this game's save, or else a new one that offers the save of its namesake. */
export function chooseStore(core: Core, id: string): Store {
  const { store: named, lineage = "" } = host();
  if (named?.split("~")[0] === id) return labelled(new Store(named), lineage);

  const used: Store[] = [];
  let free = new Store(id);
  while (free.read("save") !== null || free.read("title") !== null) {
    used.unshift(free);
    free = new Store(`${id}~${used.length + 1}`);
  }
  const kinshipOf = (store: Store): Kinship | undefined => core.kinship(store.read("save") ?? "");
  const own =
    used.find((store) => kinshipOf(store) === Kinship.Same) ??
    used.find((store) => hasLabel(store, lineage) && kinshipOf(store) !== Kinship.Distant);
  if (own) return labelled(own, lineage);

  const other = used.find((store) => kinshipOf(store) !== undefined);
  if (other) {
    const title = other.read("title") ?? document.title;
    storeOffer(free, { notice: "other-save", title, save: other.read("save") ?? "" });
  }
  return labelled(free, lineage);
}

function hasLabel(store: Store, lineage: string): boolean {
  const hasTitle = (store.read("title") ?? document.title) === document.title;
  return hasTitle && (store.read("lineage") ?? lineage) === lineage;
}

function labelled(store: Store, lineage: string): Store {
  store.label = { title: document.title, lineage: lineage || null };
  return store;
}
