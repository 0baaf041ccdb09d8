import { listen } from "./events.ts";

interface News {
  build: string;
  state: "fresh" | "playing" | "broken";
  percent: number;
}

const build = (document.currentScript as HTMLElement).dataset.build;

/** Why the page is not of the theme as it is saved. */
function caveat(news?: News): string {
  const old = build ? " This report is of an earlier save." : "";
  if (!news) return `The preview has stopped.${old && " This report may be out of date."}`;
  if (news.state === "broken") return `The theme has a mistake.${old}`;
  if (news.state === "fresh") return "";
  return `The bots are playing${news.percent > 0 ? `: ${news.percent}%` : ""}.${old}`;
}

// Each save loads the page again, and what was unfolded stays so.
for (const fold of document.querySelectorAll("details")) {
  const key = `fold ${fold.querySelector("summary")?.firstChild?.textContent}`;
  fold.open ||= sessionStorage.getItem(key) === "true";
  fold.ontoggle = () => sessionStorage.setItem(key, String(fold.open));
}

listen<News>("reports", (news) => {
  if (news && news.build !== build) return location.reload();
  const line = document.querySelector<HTMLElement>("[data-stale]");
  if (!line) return;
  line.textContent = caveat(news);
  line.hidden = !caveat(news);
});
