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

/** Has a screen reader say something, once. */
export function say(text: string): void {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  find("announcer", "")?.replaceChildren(line);
}

/** Writes into an element's `<bdi>`, if it has one, and else into the element. */
export function fillIn(element: HTMLElement, text: string): void {
  const target = element.querySelector("bdi") ?? element;
  if (target.textContent !== text) target.textContent = text;
}
