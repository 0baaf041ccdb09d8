// A game with a hundred upgrades, or a dozen currencies.

import { expect, test } from "./support/fixtures.ts";
import { bigGame } from "./support/recipes.ts";

test("what is bought gathers, small, after what is for sale", async ({ game, page }) => {
  await game.open(...bigGame("long"));
  await game.tab("Upgrades");
  const box = (id) => game.at("shown", id).boundingBox();
  const [forSale, bought] = [await box("candle4"), await box("candle1")];
  expect(forSale.y).toBeLessThan(450);
  expect(bought.y).toBeGreaterThan(
    (await page.locator(".card:not(.is-complete):visible").last().boundingBox()).y,
  );
  expect(bought.height).toBeLessThan(50);

  await game.at("buy", "candle4").click();
  expect(await box("candle4")).toEqual(forSale);
  await game.at("click").hover();
  expect((await box("candle4")).height).toBeLessThan(50);
  await game.press("Bought (22)");
  await game.says(game.at("shown", "candle4"), "Candle earns ×2");
});

test("Buy all takes the cheapest first, and makes no choice for the player", async ({ game }) => {
  const upgrades = [90, 30, 40].map(
    (cost) => `[upgrades.u${cost}]\ncost = ${cost}\neffect = "gold.gain *= 2"\n`,
  );
  const fork = `game.id = "t"\ncurrencies.gold = {}
    [upgrades.sword]\ncost = 5\nrequires = "not spell"\neffect = "gold.gain *= 2"
    [upgrades.spell]\ncost = 5\nexcludes = "sword"\neffect = "gold.gain *= 2"\n`;
  await game.open(...game.theme(fork + upgrades.join(""), "give gold 120"));
  await game.tab("Upgrades");
  await game.press("Buy all");
  await expect(game.page.locator(".is-complete h2")).toHaveText(["U30", "U40"]);
  await expect(game.at("buy-all")).toBeDisabled();
  await game.click(30);
  await game.press("Buy all");
  await expect(game.page.locator(".is-complete h2")).toHaveText(["U90", "U30", "U40"]);
});

test("the chosen quantity is remembered", async ({ game }) => {
  await game.open("examples/classic.toml");
  await game.at("quantity", "10").click();
  await game.reload();
  await expect(game.at("units", "g1")).toHaveText("10");
});

for (const viewport of [
  { width: 360, height: 640 },
  { width: 1280, height: 720 },
]) {
  test(`twelve currencies stay in view in ${viewport.width} px`, async ({ game, page }) => {
    await page.setViewportSize(viewport);
    await game.open(...bigGame("village"));
    await game.at("use", "trade").scrollIntoViewIfNeeded();
    await expect(game.at("amount")).toHaveCount(12);
    // A font may keep more room above its digits than their line has.
    for (const amount of await game.at("amount").all())
      await expect(amount).toBeInViewport({ ratio: 0.85 });
    await expect(game.at("trend", "mussels")).toHaveClass(/is-falling/);
    await expect(game.at("trend", "reeds")).toHaveClass(/is-rising/);
    await expect(page.getByText("beds filled")).toBeHidden();
    await game.press("Details");
    await expect(page.getByText("beds filled")).toBeVisible();
  });
}

test("many milestones get a tab with a count, with no secret among them", async ({
  game,
  page,
}) => {
  const milestones = Array.from(
    { length: 13 },
    (_, n) => `milestones.m${n}.when = "clicks > ${n}"`,
  );
  await game.open(
    ...game.theme(`game.id = "t"\ncurrencies.coins = {}\n${milestones.join("\n")}`, "click 4"),
  );
  await game.tab("Achievements");
  await expect(page.getByText("4 of 13 reached")).toBeVisible();
});
