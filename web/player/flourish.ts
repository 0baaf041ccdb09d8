import { find } from "./dom.ts";

const SQUASH = { transform: ["scale(1.08, 0.86)", "scale(0.97, 1.04)", "none"] };
/** By one ray, so that it ends as it began. */
const TURN = { transform: ["none", "rotate(30deg)"] };
const BOUNCE = { transform: ["none", "scale(1.3) rotate(-6deg)", "none"] };

export function animate(
  element: Element | null | undefined,
  frames: PropertyIndexedKeyframes,
  ms: number,
): void {
  if (document.documentElement.classList.contains("is-still")) return;
  element?.animate(frames, { duration: ms, easing: "ease-out" });
}

export function bounce(element: Element | null | undefined): void {
  animate(element, BOUNCE, 260);
}

/** Gives the function that squashes the main button and throws a number from it. */
export function clickFlourish(): (button: HTMLElement, event: MouseEvent, text: string) => void {
  // Reused in turn, so that clicking adds nothing to the page.
  const floaters = [...(find("floaters")?.children ?? [])];
  const rays = find("rays");
  let turn = 0;
  return (button, { detail, clientX, clientY }, text) => {
    const box = button.getBoundingClientRect();
    animate(button, SQUASH, 200);
    if (!rays?.getAnimations().length) animate(rays, TURN, 700);
    // A click by keyboard has no place.
    const [x, y] = detail ? [clientX, clientY] : [box.x + box.width / 2, box.y + box.height / 3];
    const drift = (Math.random() - 0.5) * 110;
    const at = (share: number, scale: number): string =>
      `translate(${x + drift * share}px, ${y - 24 - 110 * share}px) translate(-50%, -50%) scale(${scale})`;
    const floater = floaters[turn++ % floaters.length];
    floater?.querySelector("bdi")?.replaceChildren(text.startsWith("-") ? text : `+${text}`);
    animate(floater, { transform: [at(0, 0.7), at(0.6, 1.1), at(1, 1)], opacity: [1, 1, 0] }, 900);
  };
}
