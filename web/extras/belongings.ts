/** What the player wears, sells and sets. */

import { marked, onPress, read, say } from "../player/dom.ts";
import type { Player } from "../player/player.ts";
import { watchWhole } from "./watch.ts";

export function bindEquipment(player: Player): void {
  for (const [button, live] of marked("worn")) {
    watchWhole(player, live, (isWorn) => button.setAttribute("aria-pressed", String(isWorn > 0)));
  }
  onPress(
    "wear",
    (id) => player.commit((core) => core.flipWorn(id)) && player.speaker.play("upgrade"),
  );
}

export function bindGoods(player: Player): void {
  for (const [button, id] of marked("sell-all")) {
    player.screen.watch("sellable", id, "", (text) =>
      button.setAttribute("aria-disabled", String(text !== "1")),
    );
  }
  onPress("sell-all", (id) => {
    if (!player.commit((core) => core.sellAll(id))) return;
    player.speaker.play("generator");
    say(player.amount());
  });
}

export function bindNumbers(player: Player): void {
  for (const [input, id] of marked("set") as [HTMLInputElement, string][]) {
    const show = (): void => {
      input.value = String(player.core.number(id));
    };
    player.screen.watch("live", read(input, "set-to") ?? "", "", () => queueMicrotask(show));
    input.addEventListener("change", () => {
      const number = input.valueAsNumber;
      if (Number.isFinite(number)) player.commit((core) => core.setNumber(id, number));
      show();
    });
  }
}
