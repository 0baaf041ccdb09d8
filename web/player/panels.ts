import { find, isShowing, marked } from "./dom.ts";

/** Looks after each tab's panel as the game changes what is in it. */
export function bindPanels(): void {
  for (const [panel, name] of marked("panel")) {
    keepOffers(panel, name);
    keepSteady(panel);
  }
}

/** The Buy buttons that Buy all would press now. */
export function oneOffs(panel: ParentNode): [HTMLElement, string][] {
  return marked("buy", panel).filter(([button]) =>
    button.matches('[data-one-off] [aria-disabled="false"]'),
  );
}

/** Shows a tab's dot while something in it can be bought, and enables its Buy all. */
function keepOffers(panel: HTMLElement, name: string): void {
  const [dot, buyAll] = [find("dot", name), find("buy-all", name)];
  const update = (): void => {
    dot?.toggleAttribute(
      "hidden",
      !panel.querySelector('[data-offer="priced"][aria-disabled="false"]'),
    );
    const isDisabled = String(oneOffs(panel).length === 0);
    if (buyAll && buyAll.ariaDisabled !== isDisabled)
      buyAll.setAttribute("aria-disabled", isDisabled);
  };
  new MutationObserver(update).observe(panel, {
    subtree: true,
    attributeFilter: ["aria-disabled"],
  });
}

/** While the player is at a panel, what is new waits at its end, and what is bought stays where it is. */
function keepSteady(panel: HTMLElement): void {
  let isInUse = false;
  let undoings: (() => void)[] = [];
  const pin = (item: Element): void => {
    item.classList.add("is-staying");
    undoings.unshift(() => item.classList.remove("is-staying"));
  };
  const moveToEnd = (item: Element, list: Element): void => {
    const last = [...panel.querySelectorAll(":scope > ul")].filter(isShowing).at(-1);
    const end = last?.className === list.className ? last : (list.cloneNode() as Element);
    if (end !== last) last?.after(end);
    const place = new Comment();
    item.replaceWith(place);
    end.append(item);
    pin(item);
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

  const hold = (): void => {
    if (!isInUse) panel.querySelectorAll(".card:not(.is-complete, [hidden])").forEach(pin);
    isInUse = true;
  };
  panel.addEventListener("pointerover", hold);
  panel.addEventListener("pointerdown", hold);
  // A finger leaves after every tap, and is about to come back.
  panel.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && release());
  // Once the press has landed, or what it was meant for could move from under it.
  addEventListener("click", ({ target }) => panel.contains(target as Node) || release());
  new MutationObserver((changes) => {
    for (const { target: item } of isInUse ? changes : []) {
      const isNew = item instanceof Element && item.matches("ul > [data-shown]") && isShowing(item);
      if (isNew && item.parentElement) moveToEnd(item, item.parentElement);
    }
  }).observe(panel, { subtree: true, attributeFilter: ["hidden"] });
}
