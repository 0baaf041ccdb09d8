// What an author composes, and what the page says when much happens at once.

import { expect, HOUR, test } from "./support/fixtures.ts";

const MINE = `game.id = "mine"
[currencies]
coins = {}
ore = {}
gems = { name = "Gems" }
[values]
depth = { value = "ore", of = 4 }
[click]
icon = { by = "ore", pictures = ["🌱", "clicker:barista"] }
[actions.dig]
gives = { ore = 1 }
[upgrades]
lamp = { cost = 5, tags = "kit", effect = "click.earns *= 2" }
rope = { cost = 6, tags = "kit", effect = "click.earns *= 1 + gems" }
[stage]
show = ["ore", "depth", "dig"]
[tabs.deep]
accent = "#008000"
show = ["kit", "gems"]
`;

test("the stage and a tab show what their author lists, in order", async ({ game, page }) => {
  await game.open(...game.theme(MINE));
  const [stage, tab] = [page.locator(".stage"), game.at("panel", "deep")];
  await expect(stage.locator(".total")).toHaveText(/0\s*Ore/);
  await stage.getByRole("button", { name: "Dig" }).click();
  await expect(game.at("value", "depth").locator("progress")).toHaveAttribute("value", "0.25");
  await expect(game.at("click").locator(".picture-0")).toBeVisible();
  await expect(page.getByRole("tab")).toHaveText([/Deep/]);
  expect(await tab.innerText()).toMatch(/Lamp.*Rope.*Gems/s);
  expect(await tab.innerText()).not.toContain("×1");
  expect(await tab.evaluate((it) => getComputedStyle(it).getPropertyValue("--accent"))).toContain(
    "#008000",
  );
});

test("what automatic actions give is income", async ({ game }) => {
  await game.open("tests/page/zero-income.toml", "give gold 5\nbuy hero");
  await game.leaveFor(HOUR);
  await expect(game.at("rate", "gold").first()).toHaveText("1.5");
});

test("the welcome says what was earned and what automation spent, or that nothing was", async ({
  game,
}) => {
  const theme = `game.id = "a"\ncurrencies.coins = {}
    generators.mine = { cost = 10, growth = 1, limit = 3, earns = 1, auto_buy = "self >= 1" }`;
  await game.open(...game.theme(theme));
  await game.leaveFor(HOUR);
  await game.says(game.at("notice", "welcome"), "Nothing was earned");
  await game.click(10);
  await game.at("buy", "mine").dispatchEvent("click");
  await game.leaveFor(100_000);
  await game.says(game.at("notice", "welcome"), /earned 275 Coins.*Automation spent 20 Coins/s);
});

test("an absence's milestones are told once, and many at once are one toast", async ({
  game,
  page,
}) => {
  await game.open("tests/page/toast-flood.toml", "give ore 10\nbuy drill");
  await game.leaveFor(HOUR / 2);
  await game.wait(1000);
  await expect(game.at("gained", "earn_1800")).toBeVisible();
  await expect(page.locator(".toast:visible")).toHaveCount(0);

  await game.setClock(HOUR / 15);
  await game.click(400);
  await game.wait(4000);
  await game.says(game.at("toast", "*"), /\d+ milestones/i);
});

test("the ending waits for no toast", async ({ game }) => {
  const theme = `game.id = "a"\ncurrencies.coins = {}
    [milestones]\none.when = "coins >= 1"\ntwo.when = "coins >= 1"\nend = { when = "coins >= 2", ending = true }`;
  await game.open(...game.theme(theme));
  await game.click(2);
  await expect(game.at("dialog", "ending-end")).toBeVisible();
});

test("music is fetched only after a press, and has a switch of its own", async ({
  game,
  page,
  desk,
}) => {
  const wave = Buffer.alloc(844);
  wave.write(
    "RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x20\x03",
    "latin1",
  );
  desk.write("tune.wav", wave);
  await page.addInitScript(() => {
    const { play } = Audio.prototype;
    Audio.prototype.play = function () {
      window.playing = this;
      return play.call(this);
    };
    // The test's own scripts count as presses.
    Object.defineProperty(navigator, "userActivation", {
      get: () => ({ hasBeenActive: Boolean(window.isPressed) }),
    });
    addEventListener("pointerdown", () => Object.assign(window, { isPressed: true }));
  });
  await game.open(...game.theme('game.id = "a"\ncurrencies.coins = {}\nsounds.music = "tune.wav"'));
  expect(await page.evaluate(() => window.playing)).toBeUndefined();
  await game.at("open", "settings").click();
  await expect.poll(() => page.evaluate(() => window.playing.duration)).toBeCloseTo(0.1);
  await page.getByLabel("Music").uncheck();
  expect(await page.evaluate(() => [window.playing.paused, window.playing.loop])).toEqual([
    true,
    true,
  ]);
});
