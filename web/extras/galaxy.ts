/** Cloud saves, which galaxy.click lends to a game in its frame. */

import type { Player } from "../player/player.ts";
import { isAsFar, secondsIn } from "../player/saves/transfer.ts";

/** The browser delivers a message only if the top page has this origin. */
const ORIGIN = "https://galaxy.click";
const SLOT = 0;
const SYNC_MS = 60_000;

export function bindGalaxy(player: Player): void {
  if (player.config.cloud !== "galaxy" || top === window) return;
  // Where the browser tells, as a message for another origin is an error in the console.
  const site = location.ancestorOrigins?.[location.ancestorOrigins.length - 1];
  if (site !== undefined && site !== "null" && site !== ORIGIN) return;
  const send = (message: object): void => top?.postMessage(message, ORIGIN);
  // It is read before each write, since another device may have gone further.
  const sync = (): unknown => player.isPaused || send({ action: "load", slot: SLOT });
  let sending = "";

  const upload = (): void => {
    const data = player.session.snapshot();
    sending = markOf(data);
    send({ action: "save", slot: SLOT, label: player.amount(), data });
  };
  const reconcile = (cloud: string): void => {
    // One that this version cannot open must not be written over.
    if (player.core.kinship(cloud) === undefined) return;
    const own = player.session.snapshot();
    const isCloudAsFar = isAsFar(cloud, own);
    if (markOf(cloud) === player.store.read("cloud") || (isAsFar(own, cloud) && !isCloudAsFar)) {
      upload();
      return;
    }
    if (!isCloudAsFar) {
      // From now on the player has seen it, and it is among the backups.
      const notice = secondsIn(cloud) > secondsIn(own) ? "cloud-save" : "carried-save";
      player.offer({ notice, title: "", save: cloud });
    } else if (!player.replace(cloud, "import")) return;
    player.store.write("cloud", markOf(cloud));
  };

  addEventListener("message", ({ origin, source, data }) => {
    if (origin !== ORIGIN || source !== top || player.isPaused) return;
    if (data?.type === "info" && data.logged_in) sync();
    if (data?.slot !== SLOT) return;
    if (data.type === "saved" && !data.error) player.store.write("cloud", sending);
    if (data.type !== "save_content") return;
    if (typeof data.content === "string" && !data.error) reconcile(data.content);
    else if (data.message === "empty_slot") upload();
  });
  send({ action: "supports", saving: true, save_manager: false });
  sync();
  setInterval(sync, SYNC_MS);
  document.addEventListener("visibilitychange", sync);
}

/** Tells one save from another. */
function markOf(save: string): string {
  const { saved_at, ticks } = JSON.parse(save);
  return `${saved_at} ${ticks}`;
}
