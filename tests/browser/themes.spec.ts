import { expect, HOUR, test } from "./support/fixtures.ts";

const THEMES = [
  ["coffee", "coffees", "espresso_machine", "double_shot"],
  ["space", "stardust", "telescope", "dark_skies"],
];
const WAYS = [
  ["over HTTP", "http", []],
  ["from disk", "file", []],
  ["inline, from disk", "file", ["--inline"]],
];

for (const [theme, currency, generator, upgrade] of THEMES) {
  for (const [way, scheme, flags] of WAYS) {
    test(`${theme} plays ${way}`, async ({ game, desk, page }) => {
      const amount = game.at("amount", currency).first();
      const rate = game.at("rate", currency).first();
      const tab = (name) => page.getByRole("tab", { name }).click();
      await game.goto(desk.build(`themes/${theme}.toml`, ...flags)[scheme]);

      await test.step("it starts at zero, and a click adds 1", async () => {
        await expect(amount).toHaveText("0");
        await expect(rate).toHaveText("0");
        await game.at("click").click();
        await expect(amount).toHaveText("1");
      });
      await test.step("the first generator brings an upgrade out", async () => {
        await tab("Upgrades");
        await expect(game.at("buy", upgrade)).toBeHidden();
        await tab("Generators");
        await game.click(9);
        await game.at("buy", generator).click();
        await expect(rate).toHaveText("0.1");
        await tab("Upgrades");
        await expect(game.at("buy", upgrade)).toBeVisible();
      });
      await test.step("ten seconds make 1", async () => {
        await game.wait(9_900);
        await expect(amount).toHaveText("0");
        await game.wait(100);
        await expect(amount).toHaveText("1");
      });
      await test.step("the upgrade acts at once", async () => {
        await game.click(Number(await game.at("cost", upgrade).textContent()) - 1);
        await game.at("buy", upgrade).click();
        await game.at("click").click();
        await expect(amount).toHaveText("2");
      });
      await test.step("all survives a reload", async () => {
        await game.reload();
        await game.at("click").click();
        await expect(amount).toHaveText("4");
        await expect(game.at("owned", generator)).toHaveText("1");
        await expect(game.at("notice", "welcome")).toBeHidden();
      });
      await test.step("time away is paid up to four hours, shown, and abbreviated", async () => {
        await game.leaveFor(HOUR);
        await expect(amount).toHaveText("364");
        await game.leaveFor(10 * HOUR);
        await expect(amount).toHaveText("1.8k");
        await expect(game.at("notice", "welcome")).toHaveText(
          new RegExp(`Welcome back! You earned 1\\.4k ${currency} while you were away\\.`, "i"),
          { useInnerText: true },
        );
      });
      await test.step("reset clears everything, for good", async () => {
        await page.getByRole("button", { name: "Reset Game" }).click();
        const dialog = page.getByRole("dialog");
        await expect(dialog).toContainText("kept as a backup");
        await dialog.getByRole("button", { name: "Reset Game" }).click();
        await expect(amount).toHaveText("0");
        await game.reload();
        await game.at("click").click();
        await expect(amount).toHaveText("1");
        await expect(game.at("owned", generator)).toHaveText("0");
      });
      await expect(page.locator("[style], style, script:not([src])")).toHaveCount(0);
    });
  }
}
