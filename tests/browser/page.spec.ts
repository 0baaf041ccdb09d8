import { expect, test } from "./support/fixtures.ts";

const COFFEE = "themes/coffee.toml";
const CLASSIC = "examples/classic.toml";

test("the panels stand side by side, and stack on a phone", async ({ game, page }) => {
  await game.open(COFFEE, "give coffees 5000\nbuy espresso_machine 10");
  const boxes = () =>
    Promise.all(
      [".stage", ".shop", "[data-click]"].map((part) => page.locator(part).boundingBox()),
    );
  let [stage, shop, button] = await boxes();
  const width = shop.x + shop.width - stage.x;
  expect(width).toBeLessThanOrEqual(900);
  expect(stage.x).toBeCloseTo((1280 - width) / 2, 0);
  expect(stage.width / width).toBeCloseTo(0.4, 1);
  expect(button.width).toBeGreaterThanOrEqual(120);

  await page.setViewportSize({ width: 767, height: 800 });
  [stage, shop, button] = await boxes();
  expect(shop.y).toBeGreaterThanOrEqual(button.y + button.height);
  expect(button.width).toBeGreaterThanOrEqual(100);
});

test("the button pulses once the rate is above zero", async ({ game }) => {
  await game.open(CLASSIC, "click 10");
  const pulses = () => game.at("click").evaluate((e) => e.getAnimations({ subtree: true }).length);
  expect(await pulses()).toBe(0);
  await game.at("buy", "g1").click();
  expect(await pulses()).toBeGreaterThan(0);
});

test("×10 buys ten or none, and Max buys what it quotes", async ({ game }) => {
  await game.open(CLASSIC, "give coins 200");
  await game.at("quantity", "10").click();
  await expect(game.at("cost", "g1")).toHaveText("209");
  await expect(game.at("buy", "g1")).toHaveCSS("cursor", "not-allowed");
  await game.at("buy", "g1").click({ force: true });
  await expect(game.at("owned", "g1")).toHaveText("0");
  await game.at("quantity", "max").click();
  await expect(game.at("cost", "g1")).toHaveText("173");
  await game.at("buy", "g1").click();
  await expect(game.at("owned", "g1")).toHaveText("9");
  await expect(game.at("amount", "coins")).toHaveText("27");
});

test("the bar shows the way to the next milestone", async ({ game }) => {
  await game.open(CLASSIC, "click 25");
  await expect(game.at("goal", "hundred")).toBeVisible();
  await expect(game.at("progress")).toHaveJSProperty("value", 0.25);
});

test("toasts show one at a time for three seconds, and none is lost", async ({ game, page }) => {
  await game.open(CLASSIC, "give coins 99");
  const shown = page.locator("[data-toast]:visible");
  await game.click(901);
  await game.at("buy", "g1").click();
  await game.wait(2_900);
  await expect(shown).toHaveText([/A hundred coins/]);
  await game.wait(700);
  await expect(shown).toHaveText([/A thousand coins/]);
  await game.reload();
  await expect(shown).toHaveText([/Your first helper/]);
  await game.wait(3_500);
  await expect(shown).toHaveCount(0);
});

test("tapping the amount switches notation, which is remembered", async ({ game }) => {
  await game.open(CLASSIC, "give coins 12449");
  await game.at("amount", "coins").click();
  await game.reload();
  await expect(game.at("amount", "coins")).toHaveText("1.24e4");
  await expect(game.at("cost", "g4")).toHaveText("2.00e3");
  await game.at("amount", "coins").click();
  await expect(game.at("amount", "coins")).toHaveText("12.4k");
});

test("each move has its sound, until the game is muted", async ({ game, page }) => {
  await page.addInitScript(() => {
    window.notes = [];
    const { start, stop } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) {
      this.startsAt = at;
      start.call(this, at);
    };
    OscillatorNode.prototype.stop = function (at) {
      window.notes.push([this.frequency.value, Math.round((at - this.startsAt) * 1000)]);
      stop.call(this, at);
    };
  });
  const heard = () => page.evaluate(() => window.notes.splice(0));
  await game.open(CLASSIC, "give coins 90");
  await game.at("click").click({ clickCount: 2 });
  const [[first, length], [second]] = await heard();
  expect(length).toBe(50);
  expect(Math.abs(first - 440)).toBeLessThanOrEqual(22);
  expect(second).not.toBe(first);

  await game.at("buy", "g1").click();
  expect((await heard()).sort()).toEqual([
    [330, 120],
    [880, 200],
  ]);
  await game.at("tab", "upgrades").click();
  await game.at("buy", "u1").click();
  expect((await heard()).map(([pitch]) => pitch)).toEqual([523, 659, 784]);

  await game.at("mute").click();
  await game.reload();
  await game.at("click").click();
  expect(await heard()).toEqual([]);
});

test("it saves every 30 seconds, and when it is hidden", async ({ game }) => {
  await game.open(CLASSIC);
  const saved = async () => JSON.parse(await game.stored("classic-save"));
  await game.click(3);
  await game.wait(30_000);
  expect(await saved()).toMatchObject({ format: 1, clicks: 3, played_ticks: 300 });
  await game.click(1);
  await game.hide();
  expect((await saved()).things.currencies.coins.amounts).toMatchObject({ held: 4, lifetime: 4 });
});

test("cancelling a reset keeps the game", async ({ game, page }) => {
  await game.open(CLASSIC, "click 7");
  await page.getByRole("button", { name: "Reset Game" }).click();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(game.at("amount", "coins")).toHaveText("7");
});

test("the font is the only outside request", async ({ game, outside }) => {
  await game.open(COFFEE);
  await game.wait(100);
  await expect
    .poll(() => outside)
    .toEqual([expect.stringMatching(/fonts\.googleapis\.com.*Bitter/)]);
});

test("a font that never comes holds nothing up", async ({ game, page }) => {
  await page.route(/fonts\.googleapis/, () => {});
  await game.open(COFFEE);
  await game.wait(100);
  await game.at("click").click();
  await expect(game.at("amount", "coffees")).toHaveText("1");
});
