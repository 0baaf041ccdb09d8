/** Every element with the attribute `data-NAME`, each with that attribute's value. */
export function marked(name: string, within: ParentNode = document): [HTMLElement, string][] {
  const elements = within.querySelectorAll<HTMLElement>(`[data-${name}]`);
  return [...elements].map((element) => [element, element.getAttribute(`data-${name}`) ?? ""]);
}

/** The element whose `data-NAME` is `value`. */
export function find(name: string, value: string): HTMLElement | undefined {
  return document.querySelector<HTMLElement>(`[data-${name}="${CSS.escape(value)}"]`) ?? undefined;
}

/** Handles presses on every element with the attribute `data-NAME`. */
export function onPress(
  name: string,
  handle: (value: string, element: HTMLElement, event: MouseEvent) => void,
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
  const copy = find("announcer", "")?.cloneNode() as HTMLElement | undefined;
  if (!copy) return;
  delete copy.dataset.announcer;
  announcers.set(dialog, dialog.appendChild(copy));
  dialog.addEventListener("close", () => copy.replaceChildren());
}

/** Has a screen reader say something, once. */
export function say(text: string): void {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  (announcers.get(dialog) ?? find("announcer", ""))?.replaceChildren(line);
}

/** Has the names in an element agree with a number. */
export function agree(element: ParentNode, number: string): void {
  for (const [name, one] of marked("one", element)) {
    fillIn(name, number === "1" ? one : (name.dataset.many ?? ""));
  }
}

/** Writes into an element's `<bdi>`, if it has one, and else into the element. */
export function fillIn(element: HTMLElement, text: string): void {
  const target = element.querySelector("bdi") ?? element;
  if (target.textContent !== text) target.textContent = text;
}
