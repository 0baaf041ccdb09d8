// What makes the page feel like a game.

import { readFileSync } from "node:fs";
import { expect, HOUR, test } from "./support/fixtures.ts";

const COFFEE = "themes/coffee.toml";
const CLASSIC = "examples/classic.toml";
const LEMONADE = readFileSync("examples/lemonade.toml", "utf8");

test("the scene fills as things are bought", async ({ game }) => {
  await game.open(CLASSIC, "give coins 1e6");
  const figures = game.at("crowd", "g1").locator("> :visible");
  await expect(figures).toHaveCount(0);
  await game.at("buy", "g1").click();
  await expect(figures).toHaveCount(1);
  await game.at("quantity", "max").click();
  await game.at("buy", "g1").click();
  await expect(figures).toHaveCount(9);
});

const flourishes = (game) =>
  game.at("click").evaluate((button) => {
    button.click();
    const floaters = [...document.querySelector("[data-floaters]").children];
    const flying = floaters.filter((floater) => floater.getAnimations().length > 0);
    return [button.getAnimations().length, ...flying.map((floater) => floater.textContent)];
  });

test("a click squashes the button and throws its number", async ({ game }) => {
  await game.open(CLASSIC, "give u1 1");
  expect(await flourishes(game)).toEqual([1, "+2"]);
});

test("reduced motion stills everything, unless the player asks for motion", async ({
  game,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await game.open(COFFEE, "give coffees 99\ngive barista 3");
  expect(await flourishes(game)).toEqual([0]);
  await game.at("buy", "espresso_machine").click();
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  await game.press("Settings");
  await page.getByLabel("Animations").check();
  await game.reload();
  expect(await flourishes(game)).toEqual([1, "+1"]);
});

test("digits keep their width, whatever the theme's font", async ({ game, desk }) => {
  desk.write("a.css", "body { font-family: serif; }");
  await game.open(desk.write("a.toml", `${LEMONADE}[look]\ncss = "a.css"`), "click 111");
  const amount = game.at("amount", "cups");
  const box = await amount.boundingBox();
  await game.click(777);
  expect(await amount.boundingBox()).toEqual(box);
  await expect(amount).toHaveCSS("font-family", /system-ui/);
  await expect(amount).toHaveCSS("font-variant-numeric", "tabular-nums");
});

test("what unlocks does not move the row under the pointer", async ({ game, desk, page }) => {
  const later = '[generators.cart]\ncost = 5\nearns = 1\nunlock = "stand >= 1"\n[generators.stand]';
  await game.open(desk.write("a.toml", LEMONADE.replace("[generators.stand]", later)), "click 10");
  const [button, names] = [game.at("buy", "stand"), page.locator(".row:visible h2")];
  const box = await button.boundingBox();
  await button.click();
  await expect(names).toHaveText(["Stand", "Cart"]);
  expect(await button.boundingBox()).toEqual(box);
  await game.at("click").hover();
  await expect(names).toHaveText(["Cart", "Stand"]);
});

for (const [theme, script, seconds] of [
  ["village", "give wood 85\nbuy lumberjack\ngive herbs 90", 60],
  ["clocks", "give coins 100\ngive foreman 1", 5],
]) {
  test(`rows keep their height as ${theme} goes on`, async ({ game, page }) => {
    await game.open(`tests/scripts/${theme}.toml`, script);
    const rows = await page.locator(".row:visible").elementHandles();
    const heights = () => Promise.all(rows.map(async (row) => (await row.boundingBox()).height));
    const before = await heights();
    await game.wait(seconds * 1000);
    expect(await heights()).toEqual(before);
    expect(before.length).toBeGreaterThan(0);
  });
}

test("a price says how long until it can be afforded", async ({ game }) => {
  await game.open(CLASSIC, "click 10");
  await expect(game.at("wait", "g2")).toBeEmpty();
  await game.at("buy", "g1").click();
  await expect(game.at("wait", "g2")).toHaveText("in 17 min.");
  await game.click(97);
  await expect(game.at("wait", "g2")).toHaveText("in 30 sec.");
  await game.wait(30_000);
  await expect(game.at("wait", "g2")).toBeEmpty();
  await expect(game.at("buy", "g2")).toBeEnabled();
});

test("a row shows its share of income, and the effects behind it", async ({ game, page }) => {
  await game.open(CLASSIC, "give g1 5\ngive g2 3\ngive u1 1\ngive u2 1\ngive u3 1\ngive u5 1");
  await page.getByRole("button", { name: "Details: G1" }).click();
  const dialog = page.getByRole("dialog", { name: "G1" });
  await game.says(dialog, /25% of .*Coins/);
  await expect(dialog.getByRole("definition")).toContainText(["+0.4", "+2"]);
  await expect(dialog.locator(".causes p:visible")).toHaveText(["U2 ×2", "U5 ×2"]);
});

test("a tab shows when something in it can be bought", async ({ game }) => {
  await game.open(CLASSIC, "give g1 1\nclick 49");
  await expect(game.at("dot", "upgrades")).toBeHidden();
  await game.click(1);
  await expect(game.at("tab", "upgrades")).toHaveAccessibleName(/something to buy/);
  await game.at("buy", "g1").click();
  await expect(game.at("dot", "upgrades")).toBeHidden();
});

for (const width of [360, 768, 1280]) {
  test(`long names and huge numbers fit in ${width} px`, async ({ game, page }) => {
    await page.setViewportSize({ width, height: 800 });
    await game.open("tests/browser/themes/extreme.toml", "click 3\nbuy mill 3\nbuy dust\nwait 1");
    const spilling = () => {
      const boxes = document.querySelectorAll(
        "html, .counter, .bench li, .row, .card, .buy, dialog",
      );
      const spills = (box) => box.scrollWidth > box.clientWidth + 1;
      return [...boxes].filter(spills).map((box) => box.className);
    };
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      expect(await page.evaluate(spilling)).toEqual([]);
    }
    for (const name of ["Statistics", "Settings"]) {
      await game.press(name);
      expect(await page.evaluate(spilling)).toEqual([]);
      await page.keyboard.press("Escape");
    }
  });
}

test("in a large game, a row out of sight is soon right", async ({ game, desk }) => {
  const things = Array.from({ length: 150 }, (_, n) => `[generators.g${n}]\ncost = 5\nearns = 1`);
  await game.open(desk.write("a.toml", LEMONADE + things.join("\n")));
  await game.at("click").click({ clickCount: 5 });
  await expect(game.at("buy", "g0")).toBeEnabled();
  await game.wait(3000);
  await expect(game.at("buy", "g149")).toBeEnabled();
  await game.at("buy", "g149").click();
  await expect(game.at("owned", "g149")).toHaveText("1");
});

test("the statistics chart the income, across a reload", async ({ game, page }) => {
  await game.open(CLASSIC, "give coins 2010");
  await game.press("Statistics");
  await expect(page.getByText("The chart begins")).toBeVisible();
  await page.keyboard.press("Escape");
  for (const id of ["g1", "g4"]) {
    await game.at("buy", id).click();
    await game.wait(10_000);
  }
  await game.reload();
  await game.press("Statistics");
  await expect(page.getByText("From 0.1 to 8.1, over 0:19")).toBeVisible();
  await expect(page.locator(".levels bdi")).toHaveText(["10", "1", "0.1"]);
  await expect(game.at("shape", "line")).toHaveAttribute("d", /^M0.0,100.0 .* 100.0,4.6$/);
  await expect(page.getByRole("definition")).toHaveText([
    "0:20",
    "2.1k",
    "8.1",
    "0",
    "2",
    /\d\/\d/,
  ]);
});

test("notation and volume are settings, and are remembered", async ({ game, page }) => {
  await page.addInitScript(() => {
    const ramp = AudioParam.prototype.linearRampToValueAtTime;
    AudioParam.prototype.linearRampToValueAtTime = function (gain, at) {
      window.gain = gain;
      ramp.call(this, gain, at);
    };
  });
  await game.open(CLASSIC, "give coins 12449");
  await game.press("Settings");
  await page.getByLabel("Numbers").selectOption("engineering");
  await page.getByLabel("Volume").fill("50");
  await game.reload();
  await game.at("click").click();
  await expect(game.at("amount", "coins")).toHaveText("12.4e3");
  expect(await page.evaluate(() => window.gain)).toBeCloseTo(0.08);
});

test("a return is summed up", async ({ game }) => {
  await game.open(CLASSIC, "give g1 1");
  await game.leaveFor(10 * HOUR);
  await expect(game.at("notice", "welcome")).toHaveText(
    /You earned 1.4k Coins.*away for 10 hours. The game counted it as 4 hours.\s+Hundred\s+Thousand$/s,
    { useInnerText: true },
  );
});

test("the title has the amount, even while the page is hidden and draws nothing", async ({
  game,
  page,
}) => {
  await game.open(CLASSIC, "give g4 1");
  await game.hide();
  await game.wait(5000);
  await expect(page).toHaveTitle("40 Coins · Classic");
  await expect(game.at("amount", "coins")).toHaveText("0");
});
