// What the page says is what happens.

import { expect, HOUR, test } from "./support/fixtures.ts";
import { bigGame, RECIPES } from "./support/recipes.ts";

const CLASSIC = "examples/classic.toml";
const SUSHI = "themes/sushi.toml";
const COINS = 'game.id = "t"\n[currencies.coins]\n';

test("a sum that is multiplied afterwards is promised as it arrives", async ({ game }) => {
  await game.open(
    ...game.theme(`${COINS}start = 100
    [generators.mill]\nstart = 1\nearns = 98
    [upgrades.triple]\nstart = 1\neffect = ["click.earns *= 3", "coins.gain *= 2"]
    [upgrades.brew]\ncost = 10\neffect = "click.earns += coins.rate / 10"
    [upgrades.oil]\ncost = 10\neffect = "generators.earns += 1"`),
  );
  await game.tab("Upgrades");
  await game.says(game.at("shown", "oil"), /All generators earn ▲.*\+2\/s/s);
  await game.says(await game.details("brew"), "+117.6 per click right now; rises with Coins per");
  await game.page.keyboard.press("Escape");
  await expect(game.at("click-earns")).toHaveText("6");
  await game.at("buy", "brew").click();
  await expect(game.at("click-earns")).toHaveText("123.6");
  await game.says(game.at("shown", "brew"), "+117.6 per click");
});

test("a gift below zero is a loss, and one past the cap is cut short", async ({ game }) => {
  await game.open(
    ...game.theme(`${COINS}start = 10
    [currencies.medals]\nstart = 5\ncap = 6
    [actions.award]\ngives = { medals = 4 }
    [resets.retire]\nrequires = true\ngives = { medals = "floor(log10(coins)) - 4" }`),
  );
  await game.tab("Actions");
  await game.says(game.at("shown", "award"), /Gives 1 Medal\b/);
  await game.tab("Prestige");
  await game.says(game.at("shown", "retire"), "Takes 3 Medals");
  await game.press("Review Retire");
  await game.says(game.page.getByRole("dialog"), /gain\s+Nothing.*lose\s+Takes 3 Medals/is);
  await game.at("use", "retire").click();
  await expect(game.at("amount", "medals")).toHaveText("2");
  await game.says(game.at("toast", "retire"), "−3 Medals");
});

test("a starved generator and a full store show the real rate", async ({ game }) => {
  await game.open(
    ...game.theme(
      `${COINS}cap = 70_000\n[currencies.coal]
    [generators.mine]\nstart = 1\ncost = 50\nearns = { coal = 1 }
    [generators.smith]\nstart = 10\nuses = { coal = 1 }\nearns = 100
    [generators.hall]\ncost = 60_000\nearns = 1`,
      "wait 1s",
    ),
  );
  await expect(game.at("rate", "coins")).toHaveText("100");
  await expect(game.at("rate", "coal")).toHaveText("0");
  await expect(game.at("wait", "hall")).toHaveText("in 10 min.");
  await game.says(await game.details("smith"), "Short of supplies: running at 10%");
  await game.leaveFor(HOUR);
  await expect(game.at("rate", "coins")).toHaveText("0");
});

test("a reset says what its reward is worth, and sums up what goes", async ({ game, page }) => {
  const script = "give replicator 2\ngive space_probe 1e6\ngive stardust 1e13";
  await game.open("themes/space.toml", script);
  await game.tab("Warp");
  await game.press("Review Warp Jump");
  const dialog = page.getByRole("dialog");
  await game.says(
    dialog,
    /14 Star Charts\s+Stardust earned ×5\.667 \(now ×1\).*Opens Ring Segment/s,
  );
  await game.says(dialog, /keep\s+Milestones \(\d+\)/i);

  const [long, midGame] = bigGame("long");
  await game.open(long, `${midGame}give light 1e16`);
  await game.tab("Prestige");
  await game.press("Review False Dawn");
  await game.says(dialog, /lose\s+LightGeneratorsUpgrades \(21\)\s/i);
});

test("a reset does not show the id of a passage that has no name", async ({ game, page }) => {
  const parts = `[resets.retire]\ngives = 1\n[story.p1]\nwhen = true\ntext = "Once."`;
  await game.open(...game.theme(`${COINS}${parts}`));
  await game.tab("Prestige");
  await game.press("Review Retire");
  await game.says(page.getByRole("dialog"), /keep\s+Story \(1\)/i);
});

test("a reset that draws its reward gives the odds", async ({ game, page }) => {
  await game.open(
    ...game.theme(`${COINS}[currencies.gems]
    [resets.spin]\none_of = [{ weight = 3, gives = { gems = 1 } }, { gives = { gems = 5 } }]`),
  );
  await game.tab("Prestige");
  await game.press("Review Spin");
  await game.says(page.getByRole("dialog"), /gain\s+75%: 1 Gem\s+25%: 5 Gems\s+you lose/i);
});

test("purchases outlast a prestige, and count nothing else", async ({ game, page }) => {
  await game.open(...game.theme(RECIPES.prestige, "give coins 16_000\nbuy mill 5\nuse retire"));
  await game.press("Statistics");
  await expect(page.getByRole("definition").nth(4)).toHaveText("5");
});

test("a breakdown lists the effects that work through a value", async ({ game, page }) => {
  await game.open(SUSHI, "give rice 10\ngive old_shop 1");
  await game.at("explain", "old_shop").click();
  await expect(page.locator(".causes p:visible")).toHaveText([/Rice \(Prices\)\s+\+1\.9/, /×2/]);
});

test("a card gains a level, and then the pack warns that it is spare", async ({ game, page }) => {
  await game.open(
    ...game.theme(`${COINS}[actions.pack]\ndraws = 3\none_of = [{ gives = { cat = 1 } }]
    [upgrades.cat]\nlimit = 2\neach = "click.earns += 1"`),
  );
  await game.tab("Actions");
  await expect(page.getByText("You have every card")).toBeHidden();
  await game.at("use", "pack").click();
  const notes = game
    .at("drawn")
    .locator("li")
    .evaluateAll((all) => all.map((card) => card.dataset.note));
  expect(await notes).toEqual(["New!", "Level up!", "Spare"]);
  await page.keyboard.press("Escape");
  await expect(page.getByText("You have every card")).toBeVisible();
});

test("numbers and times read as they are", async ({ game, page }) => {
  await game.open(
    ...game.theme(`${COINS}start = 2_030\ncap = 1e30
    [generators.mill]\nstart = 1\ncost = 2_010\ngrowth = 1\ncycle = "6h"\nearns = 1
    [upgrades.dust]\ncost = 2_031\neffect = "mill.earns *= 1.0004"`),
  );
  await expect(game.at("amount", "coins")).toHaveText("2.0k");
  await expect(game.at("cost", "mill")).toHaveText("2.0k");
  await expect(game.at("cost", "dust")).toHaveText("2.1k");
  await expect(game.at("shown", "dust")).toContainText("×1.0004");
  await game.says(game.at("shown", "mill"), " each, every 6 hr");
  await expect(page.getByText("Full in over a century")).toBeVisible();
  await game.at("amount", "coins").click();
  await game.press("Settings");
  await expect(page.getByLabel("Numbers")).toHaveValue("scientific");
});

test("the welcome agrees with the stores", async ({ game }) => {
  await game.open(
    ...game.theme(`${COINS}cap = 100\n[currencies.food]\nstart = 50
    [generators.mill]\nstart = 1\nearns = { coins = 1, food = -1 }`),
  );
  await game.leaveFor(4.02 * HOUR);
  const welcome = game.at("notice", "welcome");
  await game.says(welcome, /You earned 100 Coins while.*away for 4 hours\.\s+Food −50\s*$/s);
  await game.leaveFor(HOUR);
  await game.says(welcome, /nothing/i);
});

test("a second tab is not greeted, and the first knows when it has closed", async ({ game }) => {
  await game.open(CLASSIC, "give g4 1");
  await game.wait(20_000);
  const second = await game.inNewTab();
  await expect(second.at("amount", "coins")).toHaveText("160");
  await expect(second.at("notice", "welcome")).toBeHidden();
  await expect(game.at("notice", "other-tab")).toBeVisible();
  await second.page.goto("about:blank");
  await expect(game.at("notice", "other-tab-closed")).toBeVisible();
  await expect(game.at("notice", "other-tab")).toBeHidden();
});

test("the chart travels with the save", async ({ game, page }) => {
  const summary = async () => {
    await page.keyboard.press("Escape");
    await game.press("Statistics");
    const text = await game.at("chart").innerText();
    await page.keyboard.press("Escape");
    return text;
  };
  await game.open(CLASSIC, "give g1 1");
  await game.wait(20_000);
  const before = await summary();
  expect(before).toContain("From 0.1 to 0.1");
  await game.press("Settings");
  const save = await game.download(game.at("export", "file").last());
  await page.keyboard.press("Escape");
  await game.reset();
  expect(await summary()).toContain("The chart begins");
  await game.press("Settings");
  await game.at("save-text").fill(save);
  await game.at("import", "text").click();
  expect(await summary()).toBe(before);
});

test("a chart that is stored beside the save is taken in", async ({ game }) => {
  await game.store("classic-history", "1,0.0000 2,1.0000");
  await game.open(CLASSIC, "wait 5s");
  expect(JSON.parse(await game.stored("classic-save")).chart).toBe("1,0.0000 2,1.0000");
  expect(await game.stored("classic-history")).toBeNull();
});

test("a translation that lacks some keys gains no English sentence", async ({ game }) => {
  const theme = RECIPES.challenge.replace("[game]", '[game]\nlanguage = "sv"');
  await game.open(...game.theme(`${theme}[text]\nbarred = "Spärrad"`, "give well 1"));
  await game.tab("Challenges");
  await game.says(game.at("shown", "drought"), "Spärrad");
  await expect(game.at("shown", "drought")).not.toContainText("Needs");
});

for (const [language, amount, time] of [
  ["no", "123\u00a0456,50", /om 17\smin/],
  ["hi", "1.23\u00a0लाख", /^17 /],
  ["ar-EG", "123,456.50", /17/],
  ["tlh", "123,456.50", /^qaSDI' 17 tup$/],
]) {
  test(`numbers and times in ${language}`, async ({ game }) => {
    await game.open(
      ...game.theme(`game = { id = "t", language = "${language}", notation = "standard" }
      text = { time_in = "qaSDI' {time}", minutes = "{count} tup" }
      currencies.coins = { start = 123_456.5, decimals = 2 }
      generators.mill = { start = 1, cost = 124_476, growth = 1, earns = 1 }`),
    );
    expect(await game.at("amount", "coins").textContent()).toBe(amount);
    await expect(game.at("wait", "mill")).toHaveText(time);
  });
}

test("a purchase or a click that loses is shown to, as is a store that is drained", async ({
  game,
  page,
}) => {
  await game.open(
    ...game.theme(
      `${COINS}[click]\nearns = -2
    [generators.mill]\nstart = 1\nearns = 4
    [generators.thief]\nstart = 1\nearns = -5
    [upgrades.curse]\ncost = 1\neffect = "mill.earns /= 2"`,
      "wait 5s",
    ),
  );
  await game.says(page.locator(".counter"), "Running short");
  await game.says(page.locator(".per-click"), /^-2/);
  await game.tab("Upgrades");
  await game.says(game.at("shown", "curse"), /\n-2\/s/);
});
