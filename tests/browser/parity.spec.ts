import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { Core, initSync } from "../../web/prebuilt/core.js";
import { clicker, expect, test } from "./support/fixtures.ts";

initSync({ module: readFileSync("web/prebuilt/core.wasm") });

/** The committed core, with the rules that `clicker build` gives a theme. */
function startCore(desk, theme, seed) {
  desk.build(theme);
  const main = desk.read(`some/where/${basename(theme, ".toml")}/main.js`);
  return Core.start(
    Buffer.from(JSON.parse(main.match(/^Clicker.start\((.*)\);$/m)[1]).rules, "base64"),
    seed,
  );
}

/** With the same numbers, spelt as a browser does: `1e+21` for `1e21`. */
const respelt = (save) => JSON.stringify(JSON.parse(save));

const themes = ["themes", "examples", "tests/scripts"].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".toml"))
    .map((name) => `${folder}/${name}`),
);

for (const theme of themes) {
  test(`wasm and native give the same save for ${theme}`, ({ desk }) => {
    const core = startCore(desk, theme, 42);
    const { things } = JSON.parse(core.save());
    const { generators, upgrades, actions, events, resets, challenges, choices } = things;
    const moves = [generators, upgrades, actions, events, resets, challenges, choices];
    const goods = Object.keys(Object.assign({}, ...moves));
    let state = 1;
    const random = (below) => {
      state = (state * 48_271) % 2_147_483_647;
      return state % below;
    };

    const script = [];
    for (let turn = 0; turn < 1500; turn++) {
      const [id, ms] = [goods[random(goods.length)], random(20_000)];
      if (core.click()) script.push("click");
      if (core.buy(id)) script.push(`buy ${id}`);
      if (core.act(id))
        script.push(id in (choices ?? {}) ? `choose ${id.replace(".", " ")}` : `use ${id}`);
      if (turn % 5 === 0 && core.stop(id)) script.push(`stop ${id}`);
      if (core.assign(id, turn % 3 > 0)) {
        script.push(`assign ${id} ${JSON.parse(core.save()).things.generators[id].owned ?? 0}`);
      }
      if (turn % 7 === 0 && core.sell(id)) script.push(`sell ${id}`);
      // Eighths of a second are exact in binary, so both sides are given the same number.
      const seconds = Math.round(ms / 125) / 8;
      const verb = turn % 100 === 99 ? "away" : "wait";
      core[verb === "away" ? "leave" : "elapse"](seconds * 1000);
      while (core.catchUp(50) < 1);
      if (verb === "away") core.comeBack();
      script.push(`${verb} ${seconds}`);
    }
    expect(script.filter((line) => /^(buy|assign|choose) /.test(line)).length).toBeGreaterThan(5);
    expect(core.save()).toBe(respelt(desk.play(theme, script.join("\n"), "--seed", "42")));
  });
}

for (const theme of themes.filter((path) => path.startsWith("themes"))) {
  test(`the committed core replays a bot's game of ${theme}`, ({ desk }) => {
    const script = clicker(["balance", theme, "--trace", "greedy:3"]);
    const core = startCore(desk, theme, 3);
    const moves = {
      wait: (time) => core.elapse(Math.round(Number.parseFloat(time) * 1000)),
      click: () => core.click(),
      buy: (id, units = 1) => {
        core.setQuantity(units === "max" ? null : Number(units));
        core.buy(id);
        core.setQuantity(1);
      },
      sell: (id, units = 1) => {
        if (units === "max") core.sellAll(id);
        else for (let sold = 0; sold < units; sold++) core.sell(id);
      },
      wear: (id) => core.flipWorn(id),
      use: (id) => core.act(id),
      choose: (id, choice) => core.act(`${id}.${choice}`),
      assign: (id, wanted) => {
        const workers = JSON.parse(core.save()).things.generators[id].owned ?? 0;
        for (let moved = 0; moved < Math.abs(wanted - workers); moved++)
          core.assign(id, workers < wanted);
      },
    };
    for (const line of script.split("\n").filter((line) => !/^(#|expect|seed|$)/.test(line))) {
      const [verb, ...words] = line.split(" ");
      moves[verb](...words);
    }
    expect(core.save()).toBe(respelt(desk.play(theme, script)));
  });
}

test("the core refuses rules compiled for another version", () => {
  expect(Core.start(Buffer.from("clicker 0.0.0\n"), 0)).toBeUndefined();
});
