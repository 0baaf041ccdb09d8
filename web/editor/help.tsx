/** The manual, which is fetched when it is first opened. */

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../generated/messages.ts";
import { showModal } from "./dialogs/modal.tsx";
import { orTell } from "./dom.ts";
import { loadData } from "./engine/load.ts";
import { Press } from "./forms/parts.tsx";

/** As xtask/src/editor/manual.rs writes it. */
interface Section {
  page: string;
  anchor: string;
  title: string;
  html: string;
}

const MOST_FOUND = 20;

export function placeOfProblem({ code, isError }: Problem): string {
  if (!isError) return "themes#warnings";
  return ["formula", "unknown_name", "loop"].includes(code) ? "formulas" : "themes";
}

/** `place` is a page, with or without `#` and a heading. */
export function openHelp(place = "editor"): Promise<void> {
  return orTell(async () => {
    const sections = await loadData<Section[]>("manual");
    showModal("Manual", () => <Manual sections={sections} start={place} />, "manual");
  })();
}

function plain({ html }: Section): string {
  return html.replace(/<[^>]*>|&\w+;/g, " ").replace(/\s+/g, " ");
}

function search(sections: Section[], query: string): Section[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const score = (section: Section): number => {
    const text = plain(section).toLowerCase();
    const counts = words.map(
      (word) =>
        Math.min(text.split(word).length - 1, 5) +
        (section.title.toLowerCase().includes(word) ? 10 : 0),
    );
    return counts.includes(0) ? 0 : counts.reduce((sum, count) => sum + count, 0);
  };
  const scored = sections
    .map((section) => ({ section, score: score(section) }))
    .filter(({ score }) => score > 0);
  return scored
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_FOUND)
    .map(({ section }) => section);
}

function Manual({ sections, start }: { sections: Section[]; start: string }): JSX.Element {
  const [place, setPlace] = useState(start);
  const [query, setQuery] = useState("");
  const body = useRef<HTMLDivElement>(null);
  const [page, anchor] = place.split("#");
  const firsts = sections.filter((section, index) => section.page !== sections[index - 1]?.page);
  const go = (to: string): void => {
    setQuery("");
    setPlace(to);
  };
  useEffect(() => {
    (
      body.current?.querySelector(`[data-anchor="${anchor}"]`) ?? body.current?.firstElementChild
    )?.scrollIntoView();
    for (const code of body.current?.querySelectorAll("pre") ?? []) code.tabIndex = 0;
  }, [place, query === ""]);
  const follow = (event: Event): void => {
    const address = (event.target as Element).closest("a")?.getAttribute("href");
    if (!address) return;
    event.preventDefault();
    const to = address.startsWith("#") ? page + address : address.replace(".md", "");
    if (/^https:/.test(address)) open(address, "_blank", "noopener");
    else if (firsts.some((first) => first.page === to.split("#")[0])) go(to);
  };
  useEffect(() => {
    body.current?.addEventListener("click", follow);
    return () => body.current?.removeEventListener("click", follow);
  });
  const found = query.trim() === "" ? undefined : search(sections, query);
  const excerpt = (section: Section): string => {
    const text = plain(section);
    const at = Math.max(
      0,
      text.toLowerCase().indexOf(query.trim().toLowerCase().split(" ")[0] ?? "") - 40,
    );
    return `…${text.slice(at, at + 140)}…`;
  };
  return (
    <>
      <div class="actions">
        <input
          type="search"
          aria-label="Search the manual"
          placeholder="Search the manual"
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
        />
        <select
          aria-label="Page"
          value={page}
          onChange={({ currentTarget }) => go(currentTarget.value)}
        >
          {firsts.map(({ page, title }) => (
            <option key={page} value={page}>
              {title}
            </option>
          ))}
        </select>
      </div>
      <div class="pages" ref={body}>
        {found?.length === 0 && <p>The manual has nothing with all of those words.</p>}
        {found?.map((it) => (
          <Press
            key={it.page + it.anchor}
            class="found"
            onClick={() => go(`${it.page}#${it.anchor}`)}
          >
            <b>{it.title}</b>
            <span>{excerpt(it)}</span>
          </Press>
        ))}
        {!found &&
          sections
            .filter((it) => it.page === page)
            .map(({ anchor, html }) => (
              <section
                key={anchor}
                data-anchor={anchor}
                dangerouslySetInnerHTML={{ __html: html }}
              />
            ))}
      </div>
    </>
  );
}
