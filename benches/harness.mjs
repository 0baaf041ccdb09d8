// Builds games with the binary in CLICKER, serves them on loopback and opens them in Chromium.

import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** A folder that goes when the process ends. */
export const viewport = { width: 1280, height: 800 };
export const scratch = mkdtempSync(join(tmpdir(), "clicker-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** One for each binary, so that none has to judge the files of another. */
export function gamesFolder() {
  return join(scratch, "games", process.env.CLICKER.replaceAll(/\W/g, "_"));
}

export function clicker(args, input = "") {
  const options = { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 };
  return execFileSync(process.env.CLICKER, args, options);
}

export function timed(program, ...args) {
  const start = performance.now();
  const result = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28 });
  return { ...result, ms: performance.now() - start };
}

/** The save that a script ends in. */
export function saveAfter(theme, script) {
  clicker(["play", theme, "--save", join(scratch, "save.json")], script);
  return readFileSync(join(scratch, "save.json"), "utf8");
}

/** The lines of greedy's game, up to a minute of it. */
export function greedyUntil(theme, minute) {
  let seconds = 0;
  return clicker(["balance", theme, "--trace", "greedy:1"])
    .split("\n")
    .filter((line) => {
      if (line.startsWith("wait")) seconds += Number.parseFloat(line.slice(5));
      return seconds <= minute * 60;
    });
}

export function greedySave(theme, minute) {
  return saveAfter(theme, greedyUntil(theme, minute).join("\n"));
}

/** Calls `use` with a browser in which nothing but loopback resolves. */
export async function withBrowser(use) {
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

/** Serves a folder gzipped. `sent` gains the size of each file as it is asked for. */
export async function serve(folder) {
  const sent = {};
  const server = createServer(({ url }, response) => {
    const [path] = url.split("?");
    if (!existsSync(join(folder, path))) return response.writeHead(404).end();
    const body = gzipSync(readFileSync(join(folder, path)));
    sent[path.slice(1)] = body.length;
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/index.html`, sent };
}

/** Builds a theme and opens it, going on from `save`. Gives the gzipped bytes that were sent. */
export async function openGame(page, theme, save) {
  clicker(["build", theme, "--out", gamesFolder()]);
  const { url, sent } = await serve(join(gamesFolder(), basename(theme, ".toml")));
  if (save) {
    const store = (save) => localStorage.setItem(`${JSON.parse(save).game}-save`, save);
    await page.addInitScript(store, save);
  }
  await page.goto(url);
  await page.waitForSelector("html[data-ready]");
  return sent;
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/** The median, and the range. */
export function summary(numbers, unit, decimals = 0) {
  const all = [median(numbers), Math.min(...numbers), Math.max(...numbers)];
  const [middle, least, most] = all.map((number) => number.toFixed(decimals));
  return `${middle} ${unit} (${least} to ${most})`;
}

export function repeat(times, measure) {
  return Array.from({ length: times }, (_, turn) => measure(turn));
}

/** The milliseconds that a new page takes to play some hours away. */
export async function timeAbsence(browser, theme, save, hours = 4) {
  const sleep = async (hours) => {
    const [{ session, core }, now] = [await window.Clicker.player, Date.now];
    const [start, from] = [performance.now(), core.seconds()];
    Date.now = () => now() + hours * 3_600_000;
    while (!session.catchUp()) await new Promise((resolve) => setTimeout(resolve));
    if (core.seconds() - from < 3600) throw new Error("the absence was not played");
    return performance.now() - start;
  };
  const page = await browser.newPage({ viewport });
  await openGame(page, theme, save);
  await page.waitForTimeout(500);
  const ms = await page.evaluate(sleep, hours);
  await page.close();
  return ms;
}

/** Gives the function that reads Chromium's counters for a page. */
export async function meter(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async ({ collect } = {}) => {
    if (collect) await session.send("HeapProfiler.collectGarbage");
    const { metrics } = await session.send("Performance.getMetrics");
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  };
}

/** How the counters rise over some seconds, with the main thread's share of them in percent. */
export async function watch(read, seconds) {
  const [before, start] = [await read(), performance.now()];
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  const after = await read();
  const rise = (name) => after[name] - before[name];
  const busy = (rise("TaskDuration") * 100_000) / (performance.now() - start);
  return { busy, layouts: rise("LayoutCount"), styles: rise("RecalcStyleCount") };
}
