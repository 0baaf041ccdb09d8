/** Ways of moving about a grid or a tree. */

/** A mouse that moves further than this is dragging, and presses nothing. */
const DRAG_PIXELS = 6;
const DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Lets a mouse drag a window sideways, as its scroll bar may be far below. */
export function bindDragging(window: HTMLElement): void {
  let start: { x: number; scroll: number } | undefined;
  window.addEventListener("pointerdown", ({ pointerType, clientX, button }) => {
    const canScroll =
      pointerType === "mouse" && button === 0 && window.scrollWidth > window.clientWidth;
    start = canScroll ? { x: clientX, scroll: window.scrollLeft } : undefined;
  });
  window.addEventListener("pointermove", ({ clientX, pointerId, buttons }) => {
    if (!start || buttons !== 1) return;
    if (Math.abs(clientX - start.x) > DRAG_PIXELS) window.setPointerCapture(pointerId);
    if (window.hasPointerCapture(pointerId)) window.scrollLeft = start.scroll - (clientX - start.x);
  });
  window.addEventListener("gotpointercapture", () => window.classList.add("is-dragged"));
  window.addEventListener("lostpointercapture", () => window.classList.remove("is-dragged"));
}

/** The one of `others` that an arrow key leads to: along the row, or into the nearest other row. */
export function nearest(
  from: HTMLElement,
  others: HTMLElement[],
  key: string,
): HTMLElement | undefined {
  const [across, down] = DIRECTIONS[key] ?? [0, 0];
  const origin = from.getBoundingClientRect();
  const ways = others.map((other) => {
    const { x, y } = other.getBoundingClientRect();
    return { other, x: x - origin.x, y: Math.round(y - origin.y) };
  });
  const ahead = ways.filter(({ x, y }) => (down ? y * down > 0 : y === 0 && x * across > 0));
  return ahead.sort((a, b) => Math.abs(a.y) - Math.abs(b.y) || Math.abs(a.x) - Math.abs(b.x))[0]
    ?.other;
}
