import { find, isShowing, marked, onPress } from "../player/dom.ts";
import type { Player } from "../player/player.ts";

export function bindChallenges(player: Player): void {
  onPress("stop", (id) => player.commit((core) => core.stop(id)));
  // The button that opened a question has given way to its opposite by the time that closes.
  for (const [dialog, name] of marked("dialog")) {
    const card = find("open", name)?.closest(".challenge");
    dialog.addEventListener("close", () => {
      const buttons = [...(card?.querySelectorAll("button") ?? [])];
      buttons.find(isShowing)?.focus({ preventScroll: true });
    });
  }
}
