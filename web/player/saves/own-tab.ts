/** A browser keeps what another site's frame stores apart, and WebKit only until it closes. */

import { marked, onPress } from "../dom.ts";
import { host } from "../host.ts";
import { showNotice } from "../notices.ts";
import type { Player } from "../player.ts";
import { storeOffer } from "./offer.ts";
import { fromText, secondsIn, toText } from "./transfer.ts";

const MARK = "#save=";

export function offerOwnTab(player: Player): void {
  if (!isFramedByAnotherSite()) return;
  for (const [button] of marked("own-tab")) button.hidden = false;
  onPress("own-tab", () => {
    const address = location.href.split("#")[0];
    open(address + MARK + toText(player.session.snapshot()), "_blank", "noopener");
  });
  if (navigator.vendor.startsWith("Apple")) showNotice("brief-storage");
}

function isFramedByAnotherSite(): boolean {
  // The editor lends its frame lasting storage.
  if (host().download) return false;
  try {
    return top?.origin !== origin;
  } catch {
    return true;
  }
}

/** Goes on from the save in the address, unless the game here has been played for longer. */
export function takeCarriedSave(player: Player): void {
  if (!location.hash.startsWith(MARK)) return;
  const save = fromText(location.hash.slice(MARK.length));
  history.replaceState(history.state, "", location.href.split("#")[0]);
  if (player.core.kinship(save) === undefined) return;
  const isFurther = secondsIn(save) >= player.core.seconds();
  if (isFurther && player.replace(save, "import")) return;
  storeOffer(player.store, { notice: "carried-save", title: "", save });
}
