import type { News } from "../generated/messages.ts";
import { make, memory } from "./dom.ts";
import type { Host } from "./drawer.ts";
import { listen } from "./events.ts";
import { Tools } from "./tools.ts";

const build = (document.currentScript as HTMLElement).dataset.build;
const style = make("link", { rel: "stylesheet", href: "/__clicker/preview.css" });
const tools = new Tools(style);

/** Asks the server, and throws its sentence if it refuses. */
const ask: Host["ask"] = async (tool, question) => {
  const headers = { "content-type": "application/json" };
  const post = { method: "POST", headers, body: JSON.stringify(question) };
  const response = await fetch(`/__clicker/${tool}`, question === null ? {} : post);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
};

function hear(news?: News): void {
  // A paused tab that reloaded would take the game from the one that is playing.
  const isPaused = document.documentElement.classList.contains("is-paused");
  if (!news) tools.problems.showStopped();
  else if (news.build === build || isPaused) tools.problems.showBuild(news.errors, news.warnings);
  else {
    // The game saves as the page unloads, and goes on from that save under the new rules.
    tools.leave();
    location.reload();
  }
}

// What this tab played before it reloaded is the same game, however much an edit has changed.
window.clickerHost = { store: memory.get("store") ?? undefined };
tools.element.hidden = true;
style.onload = () => {
  tools.element.hidden = false;
  listen("events", hear);
};
window.Clicker?.player?.then((player) => player && tools.join(player, { ask, report: "/balance" }));
