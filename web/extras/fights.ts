import { around, inside, marked, read, say } from "../player/dom.ts";
import { animate } from "../player/flourish.ts";
import type { Player } from "../player/player.ts";
import { watchWhole } from "./watch.ts";

const FLINCH = {
  transform: ["none", "translateX(7%) rotate(7deg)", "translateX(-4%) rotate(-3deg)", "none"],
  filter: ["brightness(1.9)", "none"],
};
const FALL = { transform: ["none", "translateY(45%) rotate(80deg) scale(0.7)"], opacity: [1, 0] };
const ARRIVE = {
  transform: ["scale(0.2)", "scale(0.2)", "scale(1.1)", "none"],
  opacity: [0, 0, 1, 1],
};
const RISE = { transform: ["translateY(8px)", "none", "translateY(-14px)"], opacity: [1, 1, 0] };
/** A foe that the party is wearing down flinches this often. */
const FLINCH_MS = 900;
/** Foes that fall faster than this would be a blur. */
const FALL_MS = 450;
const URGENT_SECONDS = 5;

export function bindFights(player: Player): void {
  for (const [arena, id] of marked("arena")) bindArena(player, arena, id);
  for (const [timer, live] of marked("urgent")) {
    watchWhole(player, live, (left) => timer.classList.toggle("is-urgent", left <= URGENT_SECONDS));
  }
}

function bindArena(player: Player, arena: HTMLElement, id: string): void {
  const foe = inside(arena, "foe");
  const fallen = inside(arena, "fallen");
  let lastFall = 0;
  let lastFlinch = 0;
  let health = 0;
  /** The foe as it was before this drawing, which may have brought the next. */
  let before: Node | undefined;

  const flinch = (): void => {
    if (performance.now() - lastFall < FALL_MS) return;
    lastFlinch = performance.now();
    animate(foe, FLINCH, 220);
  };
  const remember = (): void => {
    before = foe?.querySelector(":scope > :not([hidden])")?.cloneNode(true);
  };
  around(foe, "click")?.addEventListener("click", flinch);
  player.screen.watch("bar", read(foe, "foe") ?? "", "", (text) => {
    if (Number(text) < health && performance.now() - lastFlinch > FLINCH_MS) flinch();
    health = Number(text);
    queueMicrotask(remember);
  });
  player.listeners.push((kind, fight) => {
    if (fight !== id || (kind !== "fell" && kind !== "boss-fell")) return;
    if (performance.now() - lastFall < FALL_MS) return;
    lastFall = performance.now();
    if (before) fallen?.replaceChildren(before);
    queueMicrotask(remember);
    animate(fallen, FALL, FALL_MS);
    animate(foe, ARRIVE, FALL_MS);
    animate(inside(arena, "loot"), RISE, 2 * FALL_MS);
    if (kind === "boss-fell" && !document.hidden) player.speaker.play("milestone");
  });
  for (const [warning] of marked("warning", arena)) {
    const tell = (): unknown => warning.hidden || say(read(warning, "warning") ?? "");
    new MutationObserver(tell).observe(warning, { attributeFilter: ["hidden"] });
  }
}
