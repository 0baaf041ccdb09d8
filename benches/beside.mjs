// The bots, the engine, the build and the page, each in turn with release 0.1.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { generateTheme } from "./generate.mjs";
import {
  clicker,
  gamesFolder,
  greedySave,
  meter,
  openGame,
  repeat,
  scratch,
  summary,
  timeAbsence,
  timed,
  viewport,
  watch,
  withBrowser,
} from "./harness.mjs";

const RELEASE = "a4e7d7e";
const SOURCES = resolve("target", RELEASE);
const COFFEE = join(SOURCES, "themes/coffee.toml");
const CASUAL = `[balance]
duration = "14d"
seeds = 5
players.casual = { visits = 3, stay = "5min", first_stay = "30min", targets."dawn >= 1" = ["1d", "2d"] }`;

/** That release's binary, which is built once from git. */
function release() {
  const binary = join(SOURCES, "target/release/clicker");
  if (!existsSync(binary)) {
    mkdirSync(SOURCES, { recursive: true });
    const input = execFileSync("git", ["archive", RELEASE], { maxBuffer: 1 << 28 });
    execFileSync("tar", ["-x", "-C", SOURCES], { input });
    const build = ["build", "--release", "--locked", "--target-dir", "target"];
    execFileSync("cargo", build, { cwd: SOURCES, stdio: "inherit" });
  }
  return binary;
}

function theme(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

function balance(binary, path, flags = "") {
  const { stdout, ms } = timed(binary, "balance", path, "--json", ...(flags.match(/\S+/g) ?? []));
  return { seconds: ms / 1000, pace: JSON.parse(stdout).game_hours / (ms / 1000) };
}

/** Both figures and their ratio, from pairs of ours and theirs. */
function compared(runs, unit) {
  const of = (figure, unit) => summary(runs.map(figure), unit, 2);
  const ratio = of(([now, then]) => now / then, "times");
  return `${of(([now]) => now, unit)}; 0.1: ${of(([, then]) => then, unit)}; ${ratio}`;
}

function inTurn(times, unit, ours, theirs) {
  const runs = repeat(times, () => [ours(), theirs()]);
  return compared(runs, unit);
}

/** Runs a measure that takes its binary from CLICKER with ours and theirs in turn. Gives the pairs. */
async function withEachBinary(times, measure) {
  const [binaries, runs] = [[process.env.CLICKER, release()], repeat(times, () => [])];
  for (const run of runs) {
    for (const binary of binaries) {
      process.env.CLICKER = binary;
      run.push(await measure());
    }
  }
  [process.env.CLICKER] = binaries;
  return runs;
}

export function beside() {
  const [now, then] = [process.env.CLICKER, release()];
  const long = readFileSync("tests/browser/themes/long.toml", "utf8");
  const plain = theme("long.toml", long.replace(/\[resets\.give_up\].*?\n\n/s, ""));
  const visited = theme("casual.toml", long.split("[balance]")[0] + CASUAL);
  const pace = (path, seeds) => {
    const flags = `--bots greedy --threads 1 --seeds ${seeds}`;
    return [now, then].map((binary) => () => balance(binary, path, flags).pace);
  };
  const [few, many] = [20, 200].map((count) => {
    const generator = (n) => `g${n} = { cost = ${10 * (n + 1) ** 2}, earns = ${n + 1} }`;
    const lines = ['game.id = "many"', "currencies.coins = {}", "[generators]"];
    return theme(`many${count}.toml`, [...lines, ...repeat(count, generator)].join("\n"));
  });
  const growth = (binary) => () =>
    balance(binary, many, "--seeds 2").seconds / balance(binary, few, "--seeds 2").seconds;
  const whole = () => balance(now, visited).seconds;
  const oneSeed = () => balance(then, "tests/browser/themes/long.toml", "--bots greedy").seconds;
  return [
    `long: ${inTurn(9, "game hours a second", ...pace(plain, 1))}`,
    `classic: ${inTurn(9, "game hours a second", ...pace("examples/classic.toml", 1000))}`,
    `a player's report against one seed of greedy: ${inTurn(1, "s", whole, oneSeed)}`,
    `200 generators against 20: ${inTurn(1, "times", growth(now), growth(then))}`,
  ];
}

export function away() {
  release();
  const path = join(SOURCES, "themes/space.toml");
  const save = greedySave(path, 65);
  return withBrowser(async (browser) =>
    compared(await withEachBinary(21, () => timeAbsence(browser, path, save)), "ms"),
  );
}

export async function builds() {
  const build = (path) => () => {
    const start = performance.now();
    clicker(["build", path, "--out", gamesFolder()]);
    return performance.now() - start;
  };
  return [
    `10,000 things: ${compared(await withEachBinary(15, build(generateTheme(10_000))), "ms")}`,
    `coffee: ${compared(await withEachBinary(41, build(COFFEE)), "ms")}`,
  ];
}

/** What that release's Coffee Empire costs its player. */
export function pages() {
  release();
  const save = greedySave(COFFEE, 30);
  const measure = async (browser) => {
    const page = await browser.newPage({ viewport });
    const sent = Object.values(await openGame(page, COFFEE, save));
    const read = await meter(page);
    await page.waitForTimeout(3000);
    const { busy } = await watch(read, 10);
    await page.close();
    return { busy, size: sent.reduce((sum, bytes) => sum + bytes) / 1000 };
  };
  return withBrowser(async (browser) => {
    const runs = await withEachBinary(9, () => measure(browser));
    const of = (name) => runs.map((run) => run.map((side) => side[name]));
    return [`first load: ${compared(of("size"), "kB")}`, `idle: ${compared(of("busy"), "%")}`];
  });
}
