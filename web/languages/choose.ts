/** The one of `tags` that the browser asks for first, or else the first. A region falls back on its language. */
export function bestLanguage(tags: string[]): string | undefined {
  const bare = (tag: string): string | undefined => tag.split("-")[0];
  const fitting = navigator.languages.map(
    (wanted) =>
      tags.find((tag) => tag === wanted) ?? tags.find((tag) => bare(tag) === bare(wanted)),
  );
  return fitting.find(Boolean) ?? tags[0];
}

/** What a language calls itself. */
export function ownName(tag: string): string {
  return new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
}
