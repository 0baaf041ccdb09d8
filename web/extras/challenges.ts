import { around, find, isShowing, marked, onPress } from "../player/dom.ts";
import type { Player } from "../player/player.ts";

export function bindChallenges(player: Player): void {
  onPress("stop", (id) => player.commit((core) => core.stop(id)));
  // The button that opened a question has given way to its opposite by the time that closes.
  for (const [dialog, name] of marked("dialog")) {
    const card = around(find("open", name), "shown");
    if (!card) continue;
    dialog.addEventListener("close", () => {
      const [button] = marked("open", card).find(([button]) => isShowing(button)) ?? [];
      button?.focus({ preventScroll: true });
    });
  }
}
