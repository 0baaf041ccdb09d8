/** Sees to it that each press counts, and only for what it was meant for. */

/** A finger that moves further than this is scrolling or zooming. */
const TAP_PIXELS = 16;

/** Browsers make no click of a tap while another finger is down. */
export function countOverlappingTaps(): void {
  const taps = new Map<number, { start: Touch; overlaps: boolean }>();
  const begin = ({ changedTouches, touches }: TouchEvent): void => {
    if (touches.length === changedTouches.length) taps.clear();
    for (const start of changedTouches) taps.set(start.identifier, { start, overlaps: false });
    for (const tap of taps.values()) tap.overlaps ||= touches.length > 1;
  };
  const end = (event: TouchEvent): void => {
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      const tap = taps.get(identifier);
      const button = target instanceof Element && target.closest("button");
      taps.delete(identifier);
      if (!tap?.overlaps || !button) continue;
      if (Math.hypot(clientX - tap.start.clientX, clientY - tap.start.clientY) > TAP_PIXELS)
        continue;
      // So that a browser that would make a click of it makes no second one.
      if (event.cancelable) event.preventDefault();
      button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY }));
    }
  };
  addEventListener("touchstart", begin, { passive: true });
  addEventListener("touchend", end);
}

/**
 * Takes the presses that were on their way when what is under them changed. In a dialog it stays
 * until the pressing stops.
 */
export function shield(dialog?: HTMLDialogElement): void {
  const cover = document.createElement("div");
  cover.style.cssText = "position:fixed;inset:0;z-index:9";
  (dialog ?? document.body).append(cover);
  const timer = cover.animate([], dialog ? 500 : 300);
  timer.onfinish = () => cover.remove();
  if (dialog) cover.onpointerdown = () => (timer.currentTime = 0);
}
