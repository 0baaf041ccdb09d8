import { find, marked, onPress, say } from "../player/dom.ts";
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
    const row = find("owned", id)?.closest("li");
    const [name, workers] = [row?.querySelector("h2"), find("owned", id)];
    const staff = button.closest("[data-panel]")?.querySelector("[data-staff]");
    say(`${name?.textContent} ${workers?.textContent}. ${staff?.textContent ?? ""}`);
  };

  for (const [button, live] of marked("enabled")) {
    watchWhole(player, live, (value) => enable(button, value > 0));
  }
  onPress("assign", (id, button) => step(id, button, true));
  onPress("unassign", (id, button) => step(id, button, false));

  for (const [button, id] of marked("switch")) {
    const state = { canGrow: false, manned: false };
    for (const key of ["canGrow", "manned"] as const) {
      watchWhole(player, button.dataset[key], (value) => {
        state[key] = value > 0;
        enable(button, state.canGrow || state.manned);
      });
    }
    button.addEventListener("click", () => assign(id, !state.manned));
  }
}
