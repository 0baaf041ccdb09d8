import { ask, make, memory } from "./dom.ts";
import { Drawer } from "./drawer.ts";
import { listen } from "./events.ts";
import { Problems } from "./problems.ts";
import { Strip } from "./strip.ts";

interface News {
  build: string;
  errors: string[];
  warnings: string[];
}

const UNDEFINED_MS = 1_000;

const build = (document.currentScript as HTMLElement).dataset.build;
// A shadow root, so that neither the theme's styles nor its bindings reach the tools.
const host = make("div", { id: "clicker-preview", lang: "en", dir: "ltr", hidden: true });
const root = host.attachShadow({ mode: "open" });
const style = make("link", { rel: "stylesheet", href: "/__clicker/preview.css" });
const isStyled = new Promise((onload) => root.append(Object.assign(style, { onload })));
document.body.append(host);
const strip = new Strip(root);
const problems = new Problems(root, strip);

/** The game saves as the page unloads, and goes on from that save under the new rules. */
function reload(): void {
  const tab = document.querySelector<HTMLElement>('[data-tab][aria-selected="true"]');
  memory.set("tab", tab?.dataset.tab ?? "");
  location.reload();
}

async function addTools(): Promise<void> {
  const player = await window.Clicker?.player;
  if (!player) return;
  const tabs = [...document.querySelectorAll<HTMLElement>("[data-tab]")];
  tabs.find((tab) => tab.dataset.tab === memory.get("tab"))?.click();

  let named = 0;
  const nameUndefined = async (): Promise<void> => {
    const formulas = [...player.core.undefinedFormulas()];
    if (formulas.length === named) return;
    named = formulas.length;
    problems.showPlay(await ask<string[]>("undefined", formulas));
  };
  setInterval(nameUndefined, UNDEFINED_MS);
  await Promise.all([nameUndefined(), Drawer.open(strip, player)]);
}

function hear(news?: News): void {
  // A paused tab that reloaded would take the game from the one that is playing.
  const isPaused = document.documentElement.classList.contains("is-paused");
  if (!news) problems.showStopped();
  else if (news.build === build || isPaused) problems.showBuild(news.errors, news.warnings);
  else reload();
}

isStyled.then(() => {
  host.hidden = false;
  listen("events", hear);
});
addTools();
