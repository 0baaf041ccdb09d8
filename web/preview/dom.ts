/** A new element, with properties and children. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** What the preview keeps across its own reloads. */
export const memory = {
  get: (name: string): string | null => sessionStorage.getItem(`clicker-preview-${name}`),
  set: (name: string, text: string): void =>
    sessionStorage.setItem(`clicker-preview-${name}`, text),
};
