import { expect, test } from "./support/fixtures.ts";

const SUSHI = "themes/sushi.toml";

test("the panel starts with two rows and grows with earnings", async ({ game, page }) => {
  await game.open(SUSHI);
  await expect(page.locator(".row:visible h2")).toHaveText(["Stools", "Knife"]);
  await game.wait(120_000);
  await expect(page.locator(".row:visible h2")).toHaveText(["Stools", "Knife", "Rice"]);
});

test("a line shows its level and what comes next, and a ×2 sends a banner", async ({ game }) => {
  await game.open(SUSHI, "give yen 1e6\nbuy rice 9");
  const row = game.at("shown", "rice");
  await expect(row).toContainText("Level 9");
  const details = game.at("about", "rice").last();
  await game.details("rice");
  await expect(details).toContainText("Prices +19% a level");
  await expect(details).toContainText("Prices ×2 at 10 1 to go");
  await expect(game.at("rate", "yen")).toHaveText("2.71");
  await expect(details).toContainText("+3.09/s");
  await game.page.keyboard.press("Escape");
  await game.at("buy", "rice").click();
  await expect(game.at("rate", "yen")).toHaveText("5.8");
  await expect(game.at("banner", "rice")).toBeVisible();
  await game.details("rice");
  await expect(details).toContainText("Prices ×2 at 25 15 to go");
  await game.wait(3000);
  await expect(game.at("banner", "rice")).toBeHidden();
});

test("a pack opens to show its cards, which join the collection", async ({ game, page }) => {
  await game.open(SUSHI, "give yen 2000");
  await page.getByRole("tab", { name: "Dishes" }).click();
  await expect(page.getByText("0 of 12 found")).toBeVisible();
  await expect(game.at("use", "pack").getByText("Free")).toBeVisible();
  await game.at("use", "pack").click();
  await expect(page.getByRole("dialog").locator("h2:visible")).toHaveCount(3);
  const found = await page.getByRole("dialog").locator(".is-new h2").allTextContents();
  await page.keyboard.press("Escape");

  await game.reload();
  await page.getByRole("tab", { name: "Dishes" }).click();
  expect((await page.locator(".collection h2:visible").allTextContents()).sort()).toEqual(
    found.sort(),
  );
  await expect(page.locator(".if-missing:visible")).toHaveCount(12 - found.length);
  await expect(game.at("use", "pack").getByText("Free")).toBeHidden();
});

test("the ending shows the run's figures, and play goes on", async ({ game, page }) => {
  await game.open(
    SUSHI,
    "wait 65s\nclick 3\ngive yen 1e9\nbuy knife 35\nbuy lantern 35\nbuy rice 39",
  );
  await game.at("buy", "rice").click();
  const ending = page.getByRole("dialog", { name: "Master of the Alley" });
  await expect(ending.getByRole("definition")).toHaveText([
    "1:05",
    "1.00B",
    /\d/,
    "3",
    "110",
    "7/9",
  ]);
  await ending.getByRole("button", { name: "Keep playing" }).click();
  await game.at("buy", "rice").click();
  await expect(game.at("owned", "rice")).toHaveText("41");
});
