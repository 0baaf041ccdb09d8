import { find, isShowing, marked } from "./dom.ts";

/** Looks after each tab's panel as the game changes what is in it. */
export function bindPanels(): void {
  for (const [panel, name] of marked("panel")) {
    keepDot(panel, name);
    keepSteady(panel);
  }
}

/** Shows a tab's dot while something in it can be bought. */
function keepDot(panel: HTMLElement, name: string): void {
  const dot = find("dot", name);
  const update = (): unknown =>
    dot?.toggleAttribute(
      "hidden",
      !panel.querySelector('[data-offer="priced"][aria-disabled="false"]'),
    );
  new MutationObserver(update).observe(panel, {
    subtree: true,
    attributeFilter: ["aria-disabled"],
  });
}

/** While the player is at a panel, what is new waits at its end, and pushes nothing aside. */
function keepSteady(panel: HTMLElement): void {
  let isInUse = false;
  let undoings: (() => void)[] = [];
  const moveToEnd = (item: Element, list: Element): void => {
    const last = [...panel.querySelectorAll(":scope > ul")].filter(isShowing).at(-1);
    const end = last?.className === list.className ? last : (list.cloneNode() as Element);
    if (end !== last) last?.after(end);
    const place = new Comment();
    item.replaceWith(place);
    end.append(item);
    undoings.unshift(() => {
      place.replaceWith(item);
      if (end !== last) end.remove();
    });
  };
  const release = (): void => {
    isInUse = false;
    if (undoings.length === 0) return;
    const focused = document.activeElement;
    for (const undo of undoings) undo();
    undoings = [];
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  };

  panel.addEventListener("pointerover", () => {
    isInUse = true;
  });
  // A finger leaves after every tap, and is about to come back.
  panel.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && release());
  addEventListener("pointerdown", ({ target }) => panel.contains(target as Node) || release());
  new MutationObserver((changes) => {
    for (const { target: item } of isInUse ? changes : []) {
      const isNew = item instanceof Element && item.matches("ul > [data-shown]") && isShowing(item);
      if (isNew && item.parentElement) moveToEnd(item, item.parentElement);
    }
  }).observe(panel, { subtree: true, attributeFilter: ["hidden"] });
}
