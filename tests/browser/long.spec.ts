// Trees, challenges, jobs, stories and layouts.

import { expect, test } from "./support/fixtures.ts";
import { bigGame, RECIPES } from "./support/recipes.ts";

const TALE = "tests/browser/themes/tale.toml";
const node = (game, id) => game.at("node", id).getByRole("button");

test("a tree shows each state, and is played by keyboard", async ({ game, page }) => {
  await game.open(...game.theme(RECIPES.research, "give ideas 700\nbuy fire"));
  await game.tab("Research");
  await expect(node(game, "fire")).toHaveAccessibleName(/^Fire ?, Bought$/);
  await expect(node(game, "sails")).toHaveAccessibleName(/can be afforded$/);
  await expect(node(game, "trade")).toHaveAccessibleName(/not available$/);
  await node(game, "trade").hover();
  await game.says(game.at("dock"), "Needs Sails or Roads");

  await page.mouse.move(0, 0);
  await page.keyboard.press("Tab");
  await expect(node(game, "fire")).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await expect(game.at("node").locator(":focus")).toHaveAccessibleName(/Wheel|Sails|Roads/);
  await node(game, "sails").focus();
  await page.keyboard.press("Enter");
  await expect(game.at("buy", "sails")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(node(game, "roads")).toHaveAccessibleName(/ruled out$/);
  await expect(page.locator('[data-from="fire"][data-to="sails"]')).toHaveClass(/is-walked/);
  await expect(page.locator('[data-from="fire"][data-to="roads"]')).not.toHaveClass(/is-open/);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("sixty nodes are apart and large, and the last one's details are in view", async ({
    game,
    page,
  }) => {
    await game.open(...bigGame("tree"));
    await game.tab("Works");
    const boxes = await page
      .locator(".node:not([hidden]) button > .icon")
      .evaluateAll((icons) => icons.map((icon) => icon.getBoundingClientRect().toJSON()));
    expect(boxes.length).toBeGreaterThanOrEqual(59);
    for (const a of boxes) {
      expect(a.width).toBeGreaterThanOrEqual(44);
      const meets = (b) => Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height;
      expect(boxes.filter(meets)).toHaveLength(1);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    for (const id of ["habitat", "tongs"]) {
      await node(game, id).tap();
      await expect(game.at("buy", id)).toBeInViewport({ ratio: 1 });
      await expect(node(game, id)).toBeInViewport({ ratio: 0.9 });
    }
    await game.at("buy", "tongs").tap();
    await expect(game.at("node", "tongs")).toHaveClass(/is-done/);
  });

  test("a choice that is out of sight has a button that leads to it", async ({ game }) => {
    const theme = RECIPES.story.replace('layout = "text"', "");
    await game.open(...game.theme(theme, "give stove 2"));
    await expect(game.at("reminder")).toBeVisible();
    await game.at("reminder").tap();
    await game.at("use", "knock.hide").tap();
    await game.tab("Generators");
    await expect(game.at("reminder")).toBeHidden();
    await game.reload();
    await expect(game.at("reminder")).toBeHidden();
  });
});

test("workers move by the chosen quantity, and never past those there are", async ({ game }) => {
  await game.open(...game.theme(RECIPES.jobs, "give villagers 12"));
  await game.press("More: Farmer");
  await expect(game.at("announcer")).toHaveText(/Farmer 1\.\s+11 of 12 Villagers free/);
  await game.at("quantity", "max").click();
  await game.press("More: Woodcutter");
  await expect(game.at("owned", "woodcutter")).toHaveText("11");
  await expect(game.at("assign", "farmer")).toBeDisabled();
  await game.at("quantity", "10").click();
  await game.press("Fewer: Farmer");
  await game.says(game.at("staff"), "1 of 12");
  await expect(game.at("unassign", "farmer")).toBeDisabled();
});

test("one activity runs at a time, and a level has its bar", async ({ game }) => {
  await game.open(...game.theme(RECIPES.skills));
  await expect(game.at("switch", "pearling")).toBeDisabled();
  await game.press("Start Angling");
  await game.wait(60_000);
  await game.says(game.at("shown", "fishing"), "Level 5");
  await game.press("Start Pearling");
  await game.says(game.at("shown", "pearling"), "Running");
  await game.press("Stop Pearling");
  await expect(game.at("rate", "coins")).toHaveText("0");
});

test("an action's button says what a press in bulk costs", async ({ game }) => {
  await game.open(...game.theme(RECIPES.crafting, "give shed 4\ngive ore 470"));
  await game.tab("Actions");
  await game.at("quantity", "max").click();
  await game.says(game.at("use", "smelt"), /×9\s+450/);
  await game.at("use", "smelt").click();
  await expect(game.at("amount", "bars")).toHaveText("9");
  await expect(game.at("amount", "ore")).toHaveText("20");
});

test("a challenge is entered, given up, and met while away", async ({ game, page }) => {
  await game.open(...game.theme(RECIPES.challenge, "give well 10"));
  await game.tab("Challenges");
  await game.press("Enter Drought");
  await game.says(page.getByRole("dialog"), /Well earns ÷4/);
  await game.at("use", "drought").click();
  await expect(game.at("owned", "well")).toHaveText("0");
  await game.says(page.locator(".stage"), /Drought\s+0%/);
  await game.press("Give up Drought");
  await game.at("stop", "drought").click();
  await expect(page.locator(".stage .challenge")).toBeHidden();

  await game.open(...game.theme(RECIPES.challenge, "give well 10\nuse drought\ngive well 4"));
  await game.leaveFor(1_001_000);
  await game.tab("Challenges");
  await game.says(game.at("shown", "drought"), "Completed 1 of 2");
  await expect(game.at("rate", "water")).toHaveText("12");
});

test("a story begins nearly empty, and its log keeps the order told", async ({ game, page }) => {
  await game.open(TALE);
  await expect(page.getByRole("tab")).toHaveCount(0);
  await expect(game.at("amount", "sticks")).toBeHidden();
  await game.says(game.at("journal"), /^The hut is cold\.\s+There are sticks outside\./);
  await game.click(40);
  await expect(game.at("amount", "soup")).toBeHidden();
  await game.at("buy", "stove").click();
  await game.at("buy", "stove").click();
  await game.says(game.at("value", "cold"), "33");
  await game.says(game.at("value", "hour"), "Dusk");
  await game.says(game.at("journal"), /outside\..*It is warmer\..*Someone <b>knocks<\/b>\./s);

  await expect(game.at("use", "knock.open")).toBeDisabled();
  await game.leaveFor(100_000);
  await game.at("use", "knock.open").click();
  await expect(game.at("use", "knock.hide")).toBeHidden();
  await expect(game.at("amount", "soup")).toHaveText("1");
  await game.reload();
  await game.says(game.at("journal"), /outside\..*knocks.*She has soup\./s);
});

test("the author's words replace the game's", async ({ game }) => {
  await game.open(TALE, "give stove 1");
  await game.tab("Shelf");
  await node(game, "pot").click();
  await game.says(game.at("dock"), /Soup, at last\.\s+The stove is too small\./);
  await expect(game.at("dock")).not.toContainText(/×2|Needs/);
});

test("the news shows only lines that hold, and can be paused", async ({ game, page }) => {
  const line = page.locator("[data-headline]:visible");
  const seen = async () => {
    const lines = new Set();
    for (let turn = 0; turn < 3; turn++) {
      lines.add(await line.innerText());
      await game.wait(10_000);
    }
    return [...lines].sort();
  };
  await game.open(TALE);
  expect(await seen()).toEqual(["A crow passes.", "It snows."]);
  await game.open(TALE, "give stove 1");
  expect(await seen()).toContain("The icicles drip.");
  await game.press("Pause the news");
  await game.reload();
  expect(await seen()).toHaveLength(1);
});

test("the wide layout fills the window, and its resources stay in view", async ({ game, page }) => {
  await page.setViewportSize({ width: 1400, height: 700 });
  await game.open("examples/village.toml", "give bed 9\ngive holt 3\ngive circle 1\ngive lore 9");
  expect((await page.locator(".game").boundingBox()).width).toBeGreaterThan(1300);
  await game.tab("Lore");
  await node(game, "boating").scrollIntoViewIfNeeded();
  await expect(game.at("amount", "lore")).toBeInViewport();
  await expect(game.at("journal")).toBeInViewport();
});
