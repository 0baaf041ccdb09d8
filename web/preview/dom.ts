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

/** Asks the server, and throws its sentence if it refuses. */
export async function ask<T>(tool: string, question?: unknown): Promise<T> {
  const headers = { "content-type": "application/json" };
  const post = { method: "POST", headers, body: JSON.stringify(question) };
  const response = await fetch(`/__clicker/${tool}`, question === undefined ? {} : post);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** What the preview keeps across its own reloads. */
export const memory = {
  get: (name: string): string | null => sessionStorage.getItem(`clicker-preview-${name}`),
  set: (name: string, text: string): void =>
    sessionStorage.setItem(`clicker-preview-${name}`, text),
};
