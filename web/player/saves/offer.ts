/** A save that the player may go on from, and that is not played unless they ask. */

import { around, marked, onPress, read } from "../dom.ts";
import { hideNotice, showNotice } from "../notices.ts";
import type { Player } from "../player.ts";
import type { Store } from "./store.ts";

export interface Offer {
  notice: "other-save" | "carried-save" | "cloud-save";
  /** Of the game that wrote it. */
  title: string;
  save: string;
}

/** It is stored, so that it outlasts a reload until it is taken or dismissed. */
export function storeOffer(store: Store, offer: Offer): void {
  store.write("offer", JSON.stringify(offer));
}

let shown: Offer | undefined;

export function showOffer(player: Player, offer = readOffer(player.store)): void {
  const { core, session } = player;
  const amount = offer && core.amountIn(offer.save);
  if (!offer || amount === undefined) return;
  session.vault.backups.keepBeforeUpdate(offer.save);

  const facts = { title: offer.title, amount: player.amount(amount) };
  for (const [element, fact] of marked("offered")) element.textContent = facts[fact] ?? "";
  if (shown) hideNotice(shown.notice);
  shown = offer;
  showNotice(offer.notice);
}

export function bindOffers(player: Player): void {
  const { store } = player;
  onPress("use-save", () => {
    const offer = shown;
    if (!offer || !player.replace(offer.save, "restore")) return;
    store.write("offer", null);
    hideNotice(offer.notice);
  });
  onPress("dismiss", (_, button) => {
    if (read(around(button, "notice"), "notice") === shown?.notice) store.write("offer", null);
  });
}

function readOffer(store: Store): Offer | undefined {
  try {
    return JSON.parse(store.read("offer") ?? "");
  } catch {
    return undefined;
  }
}
