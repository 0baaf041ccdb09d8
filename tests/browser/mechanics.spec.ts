import { expect, test, violations } from "./support/fixtures.ts";

const FIGHT = "tests/scripts/fight.toml";
const RECIPES = "tests/scripts/recipes.toml";

test("a foe is the main button, and a boss that outlasts its time can be faced again", async ({
  game,
  page,
}) => {
  await game.open(FIGHT);
  const arena = game.at("arena", "den");
  const strike = page.getByRole("button", { name: "Click", exact: true });
  await strike.click();
  await game.says(arena, "6 of 10 health");
  for (let click = 0; click < 5; click++) await strike.click();
  await game.says(arena, "Level 2");
  await game.says(arena, "0:10");
  await game.wait(6_000);
  await expect(game.at("urgent")).toHaveClass(/is-urgent/);
  await game.wait(4_500);
  await game.says(game.at("toast", "+"), "You fall back a level");
  await game.press("Face Boss again");
  await game.says(arena, "100 of 100 health");
});

test("equipment is put on and taken off, and that is saved", async ({ game }) => {
  await game.open(FIGHT, "give sword 1\nbuy club");
  await game.tab("Upgrades");
  await expect(game.at("wear", "sword")).toHaveAttribute("aria-pressed", "true");
  await game.at("wear", "club").click();
  await game.reload();
  await expect(game.at("wear", "club")).toHaveAttribute("aria-pressed", "true");
  await expect(game.at("wear", "sword")).toHaveAttribute("aria-pressed", "false");
  await game.says(game.at("arena", "den"), "5 of 5 health");
});

test("an inventory sells one or all, and a recipe says that it is short", async ({
  game,
  page,
}) => {
  await game.open("examples/fen.toml", "give eel_pie 5\nassign bake_pie 1");
  await game.says(page.locator(".at-work:visible"), "Short of supplies");
  await game.tab("Bank");
  await game.at("sell", "eel_pie").click();
  await expect(game.at("amount", "coins")).toHaveText("14");
  await game.at("sell-all", "eel_pie").click();
  await expect(game.at("amount", "coins")).toHaveText("70");
  await expect(game.at("sell-all", "eel_pie")).toHaveAttribute("aria-disabled", "true");
});

test("a random gift gives its range, and a number is kept within its own", async ({
  game,
  page,
}) => {
  await game.open(RECIPES);
  await game.tab("Actions");
  await game.says(game.at("shown", "visit"), "Gives 5 to 6 Coins");
  await game.press("Settings");
  await game.at("set", "keep").fill("50");
  await page.keyboard.press("Tab");
  await expect(game.at("set", "keep")).toHaveValue("10");
  await game.reload();
  await expect(game.at("set", "keep")).toHaveValue("10");
});

test("Max all buys the best first, and a tree of tabs grows with the game", async ({
  game,
  page,
}) => {
  await game.open("examples/strata.toml", "give dust 400");
  await expect(page.locator(".as-layers polyline:not([hidden])")).toHaveCount(3);
  await game.press("Max all");
  await expect(game.at("owned", "eddy")).toHaveText("4");
  await expect(game.at("owned", "mote")).toHaveText("1");
  await game.open("examples/strata.toml", "give worlds 50");
  await expect(page.locator(".as-layers polyline:not([hidden])")).toHaveCount(4);
});

for (const [theme, script, tab] of [
  [FIGHT, "give sword 1\nbuy club\nclick 2", "Upgrades"],
  ["examples/fen.toml", "give eel_pie 5\ngive eel 3", "Bank"],
  ["examples/strata.toml", "give dust 1e20\ngive worlds 5", "Stone"],
]) {
  test(`axe finds nothing in ${theme}`, async ({ game, page }) => {
    await game.open(theme, script);
    await game.tab(tab);
    await page.clock.resume();
    expect(await violations(page)).toEqual([]);
  });
}
