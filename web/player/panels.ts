import { around, find, isShowing, marked, read, selector } from "./dom.ts";

/** Looks after each tab's panel as the game changes what is in it. */
export function bindPanels(): void {
  for (const [panel, name] of marked("panel")) {
    keepOffers(panel, name);
    keepSteady(panel);
  }
}

/** The Buy buttons that Buy all would press now. */
export function oneOffs(panel: ParentNode): [HTMLElement, string][] {
  return marked("buy", panel).filter(
    ([button]) => button.ariaDisabled === "false" && around(button, "one-off"),
  );
}

/** Shows a tab's dot while something in it can be bought, and enables its Buy all. */
function keepOffers(panel: HTMLElement, name: string): void {
  const dot = find("dot", name);
  const buyAll = find("buy-all", name);
  const update = (): void => {
    const offer = panel.querySelector(`${selector("offer", "priced")}[aria-disabled="false"]`);
    dot?.toggleAttribute("hidden", !offer);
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
    const [last, name] =
      marked("list", panel)
        .filter(([other]) => isShowing(other))
        .at(-1) ?? [];
    const end = last && name === read(list, "list") ? last : (list.cloneNode() as Element);
    if (end !== last) last?.after(end);
    const marker = new Comment();
    item.replaceWith(marker);
    end.append(item);
    pin(item);
    undoings.unshift(() => {
      marker.replaceWith(item);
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
    for (const [item] of isInUse ? [] : marked("complete", panel)) {
      if (!item.hidden && !item.classList.contains("is-complete")) pin(item);
    }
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
      if (!(item instanceof Element) || read(item, "shown") === undefined) continue;
      const list = around(item, "list");
      if (list === item.parentElement && isShowing(item)) moveToEnd(item, list);
    }
  }).observe(panel, { subtree: true, attributeFilter: ["hidden"] });
}
