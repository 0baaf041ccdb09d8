// The bots and the engine, each in turn with release 0.1.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  greedyUntil,
  repeat,
  saveAfter,
  scratch,
  summary,
  timeAbsence,
  timed,
  withBrowser,
} from "./harness.mjs";

const RELEASE = "a4e7d7e";
const SOURCES = resolve("target", RELEASE);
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

/** Runs each side in turn, and gives both figures and their ratio. */
function inTurn(times, unit, ours, theirs) {
  const runs = repeat(times, () => [ours(), theirs()]);
  const of = (figure, unit) => summary(runs.map(figure), unit, 2);
  const ratio = of(([now, then]) => now / then, "times");
  return `${of(([now]) => now, unit)}; 0.1: ${of(([, then]) => then, unit)}; ${ratio}`;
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
    `long: ${inTurn(3, "game hours a second", ...pace(plain, 1))}`,
    `classic: ${inTurn(3, "game hours a second", ...pace("examples/classic.toml", 1000))}`,
    `a player's report against one seed of greedy: ${inTurn(1, "s", whole, oneSeed)}`,
    `200 generators against 20: ${inTurn(1, "times", growth(now), growth(then))}`,
  ];
}

export function away() {
  const [path, binaries] = [join(SOURCES, "themes/space.toml"), [process.env.CLICKER, release()]];
  const save = saveAfter(path, greedyUntil(path, 65).join("\n"));
  return withBrowser(async (browser) => {
    const times = [[], []];
    for (let turn = 0; turn < 42; turn++) {
      process.env.CLICKER = binaries[turn % 2];
      times[turn % 2].push(await timeAbsence(browser, path, save));
    }
    [process.env.CLICKER] = binaries;
    return `${summary(times[0], "ms", 0)}; 0.1: ${summary(times[1], "ms", 0)}`;
  });
}
