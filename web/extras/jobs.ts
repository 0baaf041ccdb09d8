import { around, find, inside, marked, onPress, read, say } from "../player/dom.ts";
import type { Player } from "../player/player.ts";
import { watchWhole } from "./watch.ts";

export function bindJobs(player: Player): void {
  const enable = (button: HTMLElement, isEnabled: boolean): void =>
    button.setAttribute("aria-disabled", String(!isEnabled));
  const assign = (id: string, isMore: boolean): boolean => {
    const hasMoved = player.commit((core) => core.assign(id, isMore));
    if (hasMoved) player.speaker.play(isMore ? "generator" : "click");
    return hasMoved;
  };
  const step = (id: string, button: HTMLElement, isMore: boolean): void => {
    if (!assign(id, isMore)) return;
    const workers = find("owned", id)?.textContent ?? "";
    const staff = inside(around(button, "panel"), "staff")?.textContent ?? "";
    say(`${read(button, "says") ?? ""} ${workers}. ${staff}`);
  };

  for (const [button, live] of marked("enabled")) {
    watchWhole(player, live, (value) => enable(button, value > 0));
  }
  onPress("assign", (id, button) => step(id, button, true));
  onPress("unassign", (id, button) => step(id, button, false));

  for (const [button, id] of marked("switch")) {
    let canGrow = false;
    let isManned = false;
    watchWhole(player, read(button, "can-grow"), (value) => {
      canGrow = value > 0;
      enable(button, canGrow || isManned);
    });
    watchWhole(player, read(button, "manned"), (value) => {
      isManned = value > 0;
      enable(button, canGrow || isManned);
    });
    button.addEventListener("click", () => assign(id, !isManned));
  }
}
