// A player who has not read the theme understands it from the page.

import { expect, test } from "./support/fixtures.ts";
import { bigGame, RECIPES } from "./support/recipes.ts";

for (const [recipe, script, tab, thing, words] of [
  ["synergy", "give flowers 20", "Upgrades", "pollination", "Hive earns ×2"],
  ["prestige", "give coins 360", "Prestige", "retire", "Next Medal: 640 more Coins"],
  ["layers", "give embers 20", "Prestige", "ignite", /Gives 1 Sun\s+Next Sun: 20 more Embers/],
  ["managers", "", "Upgrades", "manager", /Runs Stall by itself.*\+0\.5\/s/s],
  ["jobs", "give villagers 1", "Village", "invite", /Gives 1 Villager\b/],
  [
    "crafting",
    "",
    "Upgrades",
    "furnace",
    /Automates Bar\s+More Ore than you can store.*250\s+Ore.* \+ 5 Bars/s,
  ],
  [
    "challenge",
    "give well 7",
    "Challenges",
    "drought",
    /Inside\s+Well earns ÷4\s+Goal.*Reward\s+Well earns ×3 for each completion\s+Needs 10 Wells \(you have 7\)/is,
  ],
  ["skills", "", "Activities", "pearling", /Needs .*Fishing/],
]) {
  test(`the ${recipe} recipe says ${words}`, async ({ game }) => {
    await game.open(...game.theme(RECIPES[recipe], script));
    await game.tab(tab);
    await game.says(game.at("shown", thing), words);
  });
}

for (const [recipe, script, tab, thing, words] of [
  ["synergy", "give flowers 20", "Upgrades", "pollination", "×2 right now; rises with Flowers"],
  ["seasons", "", "Generators", "field", "Earnings depend on Season"],
  ["soft-cap", "", "Generators", "fans", "+5/s"],
]) {
  test(`the details in the ${recipe} recipe say ${words}`, async ({ game }) => {
    await game.open(...game.theme(RECIPES[recipe], script));
    await game.tab(tab);
    await game.says(await game.details(thing), words);
  });
}

test("each kind of condition has its words", async ({ game }) => {
  const reasons = {
    "wood.lifetime >= 50 or saw": "Needs 50 Wood earned in all or Saw",
    "clicks > 3": "Needs over 3 clicks",
    "2 <= wood.rate": "Needs 2 Wood a second (you have 1)",
    "time >= 90s": "Needs 1.5 min of play",
    "not (fox < 2)": "Needs 2 Foxes (you have 1)",
    "count(upgrades) >= 2": "Needs 2 of the Upgrades",
    "fox + saw >= 4": "Needs more Foxes, Saw (you have 25%)",
    "fox == 0": "Not with Foxes",
    ghost: "Not available now",
  };
  const actions = Object.keys(reasons).map(
    (holds, n) => `actions.a${n} = { gives = 1, requires = "${holds}" }`,
  );
  await game.open(
    ...game.theme(`game.id = "t"\ncurrencies.wood = {}
    generators.fox = { start = 1, cost = 1, earns = 1 }
    upgrades = { saw.cost = 1, axe.cost = 1, ghost = { cost = 1, hidden = true } }\n${actions.join("\n")}`),
  );
  await game.tab("Actions");
  await expect(game.page.locator(".reason:visible")).toHaveText(Object.values(reasons));
});

test("an event's toast names what came of it", async ({ game, page }) => {
  await game.open(...game.theme(RECIPES.golden.replace('{ from = "1min", to = "3min" }', "1")));
  const said = new Set();
  while (said.size < 2) {
    await game.wait(1100);
    await page.keyboard.press("e");
    said.add(await page.locator(".toast:visible p").innerText());
  }
  expect([...said].sort()).toEqual([
    "Golden Cookie +13 Cookies Lucky!",
    "Golden Cookie Starts Frenzy: All generators earn ×7, for 77 sec Frenzy!",
  ]);
});

test("a price marks the currency that is short, or above its cap", async ({ game }) => {
  await game.open(...game.theme(RECIPES.crafting, "give bars 5"));
  await expect(game.at("lacks", "furnace")).toHaveClass(["portion is-over-cap", "portion"]);
  await game.open(...game.theme(RECIPES.crafting, "give shed 2\ngive ore 250"));
  await expect(game.at("lacks", "furnace")).toHaveClass(["portion", "portion is-short"]);
});

test("the bar follows only a goal that something in view leads to", async ({ game }) => {
  const owned = ["telescope 1", "space_probe 2e5", "moon_base 1", "mars_colony 10", "dark_skies 1"];
  const script = ["stardust 1e9", ...owned].map((gift) => `give ${gift}`).join("\n");
  await game.open("themes/space.toml", script);
  await expect(game.at("goal").locator("visible=true")).toHaveText("More milestones lie ahead");
  await game.open(...bigGame("village"));
  await game.says(game.at("goal", "sea"), "Have 3 Pearls.");
});

test("the main currency has its description, effects and unlock", async ({ game, page }) => {
  await game.open(
    ...game.theme(`game.id = "t"
    currencies.grain = { description = "Season {= 1 + 1}", unlock = "clicks >= 5", effect = "click.earns *= 2" }`),
  );
  await expect(game.at("amount", "grain")).toBeHidden();
  await game.click(5);
  await game.says(page.locator(".counter"), /10\s+Grain.*Season 2\s+Clicks earn ×2/s);
});

test("factors, rates and counts are worded for what they are", async ({ game }) => {
  await game.open(
    "themes/space.toml",
    "give replicator 2\ngive space_probe 1e6\ngive stardust 1e9\nuse warp_jump",
  );
  await expect(game.at("shown", "wormhole")).toContainText(
    "All generators cost ×0.9 in Stardust a level",
  );
  await game.open(...bigGame("long"));
  await game.tab("Sky");
  await game.says(game.at("shown", "t_sleep"), "Earnings while away +25%");
  await game.says(game.at("shown", "t_sleep2"), "Needs The Sleeper");
  await expect(game.at("shown", "t_start")).toContainText("Keeps Candle through False Dawn");
});

test("an entry that is written as 0 shows only once an effect raises it", async ({ game }) => {
  await game.open(
    ...game.theme(`game.id = "t"
    currencies = { clay.start = 9, stone = {} }
    generators.digger = { cost = 1, earns = { clay = 1, stone = 0 } }
    upgrades.picks = { cost = 1, tab = "Generators", effect = "digger.earns.stone += 2" }`),
  );
  const earnings = game.at("shown", "digger").locator(".effect");
  await expect(earnings).toHaveText("1 Clay/s each", { useInnerText: true });
  await game.at("buy", "picks").click();
  await game.says(earnings, "1 Clay + 2 Stone");
});
