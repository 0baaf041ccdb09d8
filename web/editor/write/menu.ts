import { button, make, part } from "../dom.ts";

export interface Choice {
  label: string;
  detail?: string;
  /** Set in from the one before. */
  isInner?: boolean;
  act: () => unknown;
}

/** Fills the list that drops from a button of the toolbar, each time that it opens. */
export function bindMenu(id: string, choices: () => Choice[]): void {
  const menu = part(`${id}-menu`);
  const opener = part(id);
  const draw = ({ label, detail = "", isInner, act }: Choice): HTMLElement => {
    const choose = (): unknown => {
      menu.hidePopover();
      return act();
    };
    const item = button(label, choose, isInner ? "is-inner" : "");
    item.append(make("span", {}, detail));
    return item;
  };
  menu.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    const { left, bottom } = opener.getBoundingClientRect();
    menu.style.setProperty("--left", `${left}px`);
    menu.style.setProperty("--top", `${bottom + 4}px`);
    menu.replaceChildren(...choices().map(draw));
  });
  menu.addEventListener("toggle", () => menu.querySelector("button")?.focus());
  menu.onkeydown = (event) => {
    const item = event.target as HTMLElement;
    const next = { ArrowDown: item.nextElementSibling, ArrowUp: item.previousElementSibling }[
      event.key
    ];
    if (next === undefined) return;
    event.preventDefault();
    (next as HTMLElement | null)?.focus();
  };
}
