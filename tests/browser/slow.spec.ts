// Games whose time or prices take long to work out.

import { expect, HOUR, test } from "./support/fixtures.ts";

const BASE = "game.id = 't'\ncurrencies.c = {}\n";
const CHAIN = `${BASE}offline.limit = inf
generators.g = { cost = 10, earns = 1, start = 1 }
generators.h = { cost = 100, earns = { g = 1 }, start = 1 }`;

test("a short gap is played in slices, to the same end", async ({ game, desk, page }) => {
  const theme = desk.write("a.toml", `${BASE}actions.a = { auto_use = true, gives = 1 }`);
  await game.open(theme);
  const ticksInOneGo = await page.evaluate(async () => {
    const { core, session } = await Clicker.player;
    // As if each call into the core took four milliseconds.
    let now = 0;
    const start = Date.now();
    performance.now = () => (now += 4);
    Date.now = () => start + 299_000;
    session.catchUp();
    return core.seconds() * 10;
  });
  expect(ticksInOneGo).toBeLessThan(20);
  const seconds = () => page.evaluate(async () => (await Clicker.player).core.seconds());
  await expect.poll(seconds).toBe(299);
  await game.wait(100);
  await expect(game.at("amount", "c")).toHaveText("2.9k");
});

test("an absence that is soon played flashes no dialog", async ({ game, desk, page }) => {
  await game.open(desk.write("a.toml", CHAIN));
  await page.addInitScript(() => {
    window.openings = 0;
    addEventListener("opening", () => window.openings++, true);
  });
  await game.leaveFor(8 * HOUR);
  await expect(game.at("notice", "welcome")).toBeVisible();
  expect(await page.evaluate(() => window.openings)).toBe(0);
  await game.press("Settings");
  expect(await page.evaluate(() => window.openings)).toBe(1);
});

for (const way of ["button", "Escape"]) {
  test(`an endless absence can be stopped by ${way}`, async ({ game, desk, page }) => {
    const withNoButton = `<dialog closedby="none" data-dialog="catching-up">Wait</dialog>`;
    desk.write("own/overlays.html", withNoButton);
    const look = way === "Escape" ? "\nlook.templates = 'own'" : "";
    await game.open(desk.write("a.toml", CHAIN + look));
    await game.leaveFor(20 * 8766 * HOUR);
    await expect(game.at("owned", "h")).toHaveText("1");
    await page.keyboard.press("Space");
    if (way === "button") {
      await expect(game.at("catching-up-left")).toContainText("20 years still to count");
      await page.keyboard.press("Escape");
    }
    await expect(game.at("dialog", "catching-up")).toBeVisible();
    await (way === "button" ? game.press("Stop and play") : page.keyboard.press("Escape"));
    await expect(game.at("notice", "forgone")).toContainText("20 years of your time away");
    await game.wait(100);
    await game.at("buy", "h").click();
    await game.reload();
    await expect(game.at("owned", "h")).toHaveText("2");
    await expect(game.at("dialog", "catching-up")).toBeHidden();
  });
}

test("a long Max buys what it shows, and follows the funds", async ({ game, desk }) => {
  const theme = `game = { id = 't', notation = 'standard' }\ncurrencies.c.start = 200_000
generators.g = { cost = '10 + self * 0', limit = inf, earns = 0 }
generators.h = { start = 1, earns = 1000 }`;
  await game.open(desk.write("a.toml", theme));
  await game.at("quantity", "max").click();
  await expect(game.at("units", "g")).toHaveText("20,000");
  await game.wait(10_500);
  const units = await game.at("units", "g").textContent();
  expect(Number(units.replace(",", ""))).toBeGreaterThan(20_800);
  await game.at("buy", "g").click();
  await expect(game.at("owned", "g")).toHaveText(units);
});
