// How soon `clicker serve` answers a save.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, summary, withBrowser } from "./harness.mjs";

const EDITS = 15;

/** Says when each document can be seen, with its title. */
function reportWhenShown() {
  const note = () => console.log(`${document.title} ${Date.now()}`);
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["data-ready"] });
  addEventListener("DOMContentLoaded", () => {
    if (document.querySelector(".curve")) requestAnimationFrame(() => setTimeout(note));
  });
}

/** From writing a new title into the theme until the last of `routes` shows it. */
async function timeEdits(name, routes) {
  cpSync("themes", join(scratch, "serve"), { recursive: true });
  const path = join(scratch, "serve", name);
  // Nothing but loopback resolves, so the font would only be a request that fails.
  const theme = readFileSync(path, "utf8").replace(/^font = .*\n/m, "");
  writeFileSync(path, theme);
  const server = spawn(process.env.CLICKER, ["serve", path, "--port", "0"]);
  const edit = async (browser) => {
    const url = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
    let page;
    for (const route of routes) {
      page = await browser.newPage();
      await page.addInitScript(reportWhenShown);
      await page.goto(url + route);
    }
    const times = [];
    for (let turn = 0; turn < EDITS; turn++) {
      // Long enough for the balance report of the last edit to be done.
      await page.waitForTimeout(1500);
      const shown = page.waitForEvent("console", (line) => line.text().includes(`Edit${turn}.`));
      const start = Date.now();
      writeFileSync(path, theme.replace(/^title = .*/m, `title = "Edit${turn}."`));
      times.push(Number((await shown).text().split(" ").at(-1)) - start);
    }
    return summary(times, "ms");
  };
  return withBrowser(edit).finally(() => server.kill());
}

export function reload() {
  return timeEdits("coffee.toml", [""]);
}

export async function report() {
  return [
    await timeEdits("sushi.toml", ["balance"]),
    `with the game on show too: ${await timeEdits("sushi.toml", ["", "balance"])}`,
  ];
}
