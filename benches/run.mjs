// Measures the figures of docs/figures.md. `cargo xtask bench` builds the binary and runs this.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";

const CLICKER = process.env.CLICKER;
const folder = mkdtempSync(join(tmpdir(), "clicker-"));
cpSync("themes", folder, { recursive: true });
const coffee = join(folder, "coffee.toml");
const original = readFileSync(coffee, "utf8");

function timed(...args) {
  const start = performance.now();
  const { status, stdout } = spawnSync(CLICKER, args, { encoding: "utf8", maxBuffer: 1 << 28 });
  return { status, stdout, seconds: (performance.now() - start) / 1000 };
}

function summary(numbers, unit) {
  const sorted = numbers.toSorted((a, b) => a - b).map((number) => number.toFixed(0));
  return `median ${sorted[sorted.length >> 1]} ${unit} (${sorted[0]} to ${sorted.at(-1)})`;
}

/** From writing the theme until the page is playable with the new title. */
async function reload() {
  const server = spawn(CLICKER, ["serve", coffee, "--port", "0"]);
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  try {
    const url = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
    // Nothing but loopback resolves, so the font would only be a request that fails.
    const theme = original.replace(/^font = .*\n/m, "");
    const rebuilt = once(server.stdout, "data");
    writeFileSync(coffee, theme);
    await rebuilt;
    const page = await browser.newPage();
    await page.addInitScript(() => {
      const note = () => console.log(`${document.title} ${Date.now()}`);
      new MutationObserver(note).observe(document, {
        subtree: true,
        attributeFilter: ["data-ready"],
      });
    });
    await page.goto(url);
    const times = [];
    for (let edit = 0; edit < 15; edit++) {
      // Long enough for the balance report of the last edit to be done.
      await page.waitForTimeout(1500);
      const shown = page.waitForEvent("console", (message) =>
        message.text().includes(`Edit${edit} `),
      );
      const start = Date.now();
      writeFileSync(coffee, theme.replace('title = "Coffee Empire"', `title = "Edit${edit}"`));
      times.push(Number((await shown).text().split(" ").at(-1)) - start);
    }
    return summary(times, "ms");
  } finally {
    await browser.close();
    server.kill();
  }
}

/** Each upgrade's price is multiplied by up to ten, either way. */
function tune() {
  let state = 1;
  const factor = () => {
    state = (state * 48_271) % 2_147_483_647;
    return 10 ** ((state % 2001) / 1000 - 1);
  };
  const runs = [1, 2, 3, 4, 5].map(() => {
    const scramble = (_, head, cost) => `${head}${Math.ceil(cost.replaceAll("_", "") * factor())}`;
    writeFileSync(
      coffee,
      original.replace(/(\[upgrades\.\w+\]\n(?:.+\n)*?cost = )([\d_]+)/g, scramble),
    );
    const wasBroken = timed("balance", coffee).status === 1;
    const { seconds } = timed("tune", coffee, "--write");
    return { seconds, isRepaired: wasBroken && timed("balance", coffee).status === 0 };
  });
  const repaired = runs.filter((run) => run.isRepaired).length;
  return `${repaired} of 5 repaired, ${summary(
    runs.map((run) => run.seconds),
    "s",
  )}`;
}

function bots() {
  const { stdout, seconds } = timed(
    ..."balance examples/classic.toml --json --bots greedy --seeds 400 --threads 1".split(" "),
  );
  const { plain, tuned } = JSON.parse(execFileSync(process.execPath, ["benches/baseline.mjs"]));
  const speed = (JSON.parse(stdout).game_hours / seconds).toFixed(0);
  return `${speed} game hours a second; baseline plain ${plain.game_hours_per_second}, tuned ${tuned.game_hours_per_second}`;
}

function size() {
  timed("build", "themes/coffee.toml", "--out", folder);
  const files = ["index.html", "style.css", "main.js", "core.wasm"];
  const bytes = files.map((name) => gzipSync(readFileSync(join(folder, "coffee", name))).length);
  return `${(bytes.reduce((sum, length) => sum + length) / 1000).toFixed(0)} kB`;
}

const benchmarks = { reload, tune, bots, size };
const chosen = process.argv.slice(2);
for (const [name, measure] of Object.entries(benchmarks)) {
  if (chosen.length === 0 || chosen.includes(name)) console.log(`${name}: ${await measure()}`);
}
rmSync(folder, { recursive: true });
