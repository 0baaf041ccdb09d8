/** A browser keeps what another site's frame stores apart, and WebKit only until it closes. */

import { marked, onPress } from "../dom.ts";
import { host } from "../host.ts";
import { showNotice } from "../notices.ts";
import type { Player } from "../player.ts";
import { linkTo } from "./links.ts";

export function offerOwnTab(player: Player): void {
  if (!isFramedByAnotherSite()) return;
  for (const [button] of marked("own-tab")) button.hidden = false;
  onPress("own-tab", async () =>
    open(await linkTo(player.session.snapshot()), "_blank", "noopener"),
  );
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
