// The benchmarks that need no browser.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Core, initSync } from "../web/prebuilt/core.js";
import { generateTheme } from "./generate.mjs";
import { median, repeat, scratch, summary, timed } from "./harness.mjs";

const { CLICKER, GNU_TIME } = process.env;
const UPGRADE_PRICE = /(\[upgrades\.\w+\]\n(?:.+\n)*?cost = )([\d_]+)/g;

function succeeded(...command) {
  const result = timed(...command);
  if (result.status !== 0) throw new Error(`${command.join(" ")} failed: ${result.stderr}`);
  return result;
}

/** Game hours a second, over the whole process. */
function greedy(threads) {
  const line = `balance examples/classic.toml --json --bots greedy --seeds 1000 --threads ${threads}`;
  const { stdout, ms } = timed(CLICKER, ...line.split(" "));
  return JSON.parse(stdout).game_hours / (ms / 1000);
}

export function bots() {
  const runs = repeat(5, () => ({
    one: greedy(1),
    two: greedy(2),
    ...JSON.parse(execFileSync(process.execPath, ["benches/baseline.mjs"])),
  }));
  const of = (figure, unit, decimals) => summary(runs.map(figure), unit, decimals);
  return [
    of((run) => run.one, "game hours a second"),
    `baseline plain: ${of((run) => run.plain.game_hours_per_second, "a second")}`,
    `baseline tuned: ${of((run) => run.tuned.game_hours_per_second, "a second")}`,
    `against plain: ${of((run) => run.one / run.plain.game_hours_per_second, "times", 2)}`,
    `two threads against one: ${of((run) => run.two / run.one, "times", 2)}`,
  ];
}

/** Whole reports, on two cores. */
export function reports() {
  return ["themes/dusk.toml", "examples/strata.toml"].map((theme) => {
    const seconds = repeat(3, () => timed(CLICKER, "balance", theme).ms / 1000);
    return `${theme}: ${summary(seconds, "s", 1)}`;
  });
}

export function build() {
  const runs = repeat(41, () => [
    succeeded(CLICKER, "build", "themes/coffee.toml", "--out", scratch).ms,
    succeeded(process.execPath, "-e", "0").ms,
  ]);
  const [ours, node] = [0, 1].map((side) => runs.map((run) => run[side]));
  return `${summary(ours, "ms", 1)}; node -e 0: ${summary(node, "ms", 1)}`;
}

/** Microseconds a purchase in the wasm core, over ten each of 40 generators, unlocks and all. */
function purchase(theme) {
  const main = readFileSync(join(scratch, basename(theme, ".toml"), "main.js"), "utf8");
  const rules = Buffer.from(JSON.parse(main.match(/^Clicker.start\((.*)\);$/m)[1]).rules, "base64");
  const core = Core.start(rules, 1);
  const ids = repeat(400, (turn) => `g${turn % 10}_${Math.floor(turn / 10) % 4}`);
  const times = repeat(41, () => {
    core.restart(1);
    core.give("coins", 1e9);
    const start = performance.now();
    if (!ids.every((id) => core.buy(id))) throw new Error("a purchase was refused");
    return ((performance.now() - start) * 1000) / ids.length;
  });
  return median(times).toFixed(1);
}

export function scale() {
  initSync({ module: readFileSync("web/prebuilt/core.wasm") });
  return [100, 1_000, 10_000].map((things) => {
    const theme = generateTheme(things);
    const [check, build] = [["check"], ["build", "--out", scratch]].map((command) => {
      const runs = repeat(5, () => succeeded(GNU_TIME, "-f", "%M", CLICKER, ...command, theme));
      const megabytes = median(runs.map(({ stderr }) => stderr.trim().split("\n").at(-1) / 1024));
      return `${median(runs.map(({ ms }) => ms)).toFixed(0)} ms, ${megabytes.toFixed(0)} MB`;
    });
    return `${things} things: check ${check}; build ${build}; a purchase ${purchase(theme)} µs`;
  });
}

/** Each upgrade's price is multiplied by up to ten, either way, in five copies that then fail. */
export function tune() {
  cpSync("themes", join(scratch, "tune"), { recursive: true });
  const [theme, original] = [
    join(scratch, "tune", "coffee.toml"),
    readFileSync("themes/coffee.toml", "utf8"),
  ];
  let state = 1;
  const scramble = (_, head, cost) => {
    state = (state * 48_271) % 2_147_483_647;
    return head + Math.ceil(cost.replaceAll("_", "") * 10 ** ((state % 2001) / 1000 - 1));
  };
  const passes = () => timed(CLICKER, "balance", theme).status === 0;
  const runs = repeat(5, () => {
    do {
      writeFileSync(theme, original.replace(UPGRADE_PRICE, scramble));
    } while (passes());
    const { ms } = timed(CLICKER, "tune", theme, "--write");
    return { ms, isRepaired: passes() };
  });
  const seconds = runs.map(({ ms }) => ms / 1000);
  return `${runs.filter((run) => run.isRepaired).length} of 5 repaired, in ${summary(seconds, "s", 1)}`;
}

/** The whole process, with its peak memory. */
export function pace() {
  const list = join(scratch, "crowded.csv");
  const kinds = repeat(55, (row) => (row % 11 < 3 ? "generator" : "upgrade"));
  writeFileSync(list, `name,kind\n${kinds.map((kind, row) => `Thing ${row},${kind}\n`).join("")}`);
  let games = 0;
  const fresh = () => join(scratch, `paced-${games++}`);
  return Object.entries({
    "8 generators and 12 upgrades, 1h": () => "pace tests/pace/bees.toml --length 1h",
    "15 and 40, 1h": () => `new ${fresh()} --list ${list} --length 1h`,
    "15 and 40, 14d": () => `new ${fresh()} --list ${list} --length 14d`,
    "Studio, 30min": () => "pace themes/studio.toml --length 30min",
    "The Long Dusk, 14d": () => "pace themes/dusk.toml --length 14d",
  }).map(([name, line]) => {
    const runs = repeat(3, () => succeeded(GNU_TIME, "-f", "%M", CLICKER, ...line().split(" ")));
    const megabytes = median(runs.map(({ stderr }) => stderr.trim().split("\n").at(-1) / 1024));
    const seconds = runs.map(({ ms }) => ms / 1000);
    return `${name}: ${summary(seconds, "s", 1)}, ${megabytes.toFixed(0)} MB`;
  });
}
