/** The only place that spells a `data-` attribute, so that `tsc` can check each name. */

import type { Hook, Hooks } from "../generated/hooks.ts";

export function selector<Name extends Hook>(name: Name, value?: Hooks[Name]): string {
  return value === undefined ? `[data-${name}]` : `[data-${name}="${CSS.escape(value)}"]`;
}

/** Every element with a hook, each with its value. */
export function marked<Name extends Hook>(
  name: Name,
  within: ParentNode = document,
): [HTMLElement, Hooks[Name]][] {
  const elements = within.querySelectorAll<HTMLElement>(selector(name));
  return [...elements].map((element) => [element, read(element, name) as Hooks[Name]]);
}

/** The first element with a hook, or with that value of it. */
export function find<Name extends Hook>(name: Name, value?: Hooks[Name]): HTMLElement | undefined {
  return document.querySelector<HTMLElement>(selector(name, value)) ?? undefined;
}

export function inside(element: Element | undefined, name: Hook): HTMLElement | undefined {
  return element?.querySelector<HTMLElement>(selector(name)) ?? undefined;
}

/** The nearest with a hook, from the element itself outwards. */
export function around(element: Element | null | undefined, name: Hook): HTMLElement | undefined {
  return element?.closest<HTMLElement>(selector(name)) ?? undefined;
}

export function read<Name extends Hook>(
  element: Element | undefined,
  name: Name,
): Hooks[Name] | undefined {
  return (element?.getAttribute(`data-${name}`) ?? undefined) as Hooks[Name] | undefined;
}

/** With no value, it takes the hook away. */
export function setHook(element: Element, name: Hook, value?: string): void {
  if (value === undefined) element.removeAttribute(`data-${name}`);
  else element.setAttribute(`data-${name}`, value);
}

/** Handles presses on every element with a hook. */
export function onPress<Name extends Hook>(
  name: Name,
  handle: (value: Hooks[Name], element: HTMLElement, event: MouseEvent) => void,
): void {
  for (const [element, value] of marked(name)) {
    element.addEventListener("click", (event) => handle(value, element, event));
  }
}

export function isShowing(element: Element): boolean {
  return element.getClientRects().length > 0;
}

const announcers = new Map<Element | undefined, Element>();

/** The page's own live region is not heard behind an open dialog, so each gets a copy. */
export function addAnnouncer(dialog: HTMLElement): void {
  const copy = find("announcer")?.cloneNode() as HTMLElement | undefined;
  if (!copy) return;
  setHook(copy, "announcer");
  announcers.set(dialog, dialog.appendChild(copy));
  dialog.addEventListener("close", () => copy.replaceChildren());
}

/** Has a screen reader say something, once. */
export function say(text: string): void {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  (announcers.get(dialog) ?? find("announcer"))?.replaceChildren(line);
}

/** Has the names in an element agree with a number. */
export function agree(element: ParentNode, number: string): void {
  for (const [name, one] of marked("one", element)) {
    fillIn(name, formFor(number, one, read(name, "many")));
  }
}

/** The form of a name that goes with a number as it is shown. */
export function formFor(number: string, one = "", many = ""): string {
  return window.Clicker.inflect?.(`\u0003${number}\u0003${many}`) ?? (number === "1" ? one : many);
}

/** Writes into an element's `<bdi>`, if it has one, and else into the element. */
export function fillIn(element: HTMLElement, text: string): void {
  const target = element.querySelector("bdi") ?? element;
  if (target.textContent !== text) target.textContent = text;
}
