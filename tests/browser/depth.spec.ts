import { readFileSync } from "node:fs";
import { expect, HOUR, test } from "./support/fixtures.ts";

const script = (name) => `tests/scripts/${name}.toml`;

test("a plain game shows none of the deeper interface", async ({ game, page }) => {
  await game.open("themes/coffee.toml");
  await expect(page.getByRole("tab")).toHaveText([/^Generators/, /^Upgrades/, /^Achievements/]);
  await expect(page.locator(".purse li, .visitor, .cycle, .minor, .prestige")).toHaveCount(0);
});

test("a currency shows its rate, its cap, and the time to full or empty", async ({
  game,
  page,
}) => {
  await game.open(script("village"), "give wood 85\nbuy lumberjack\ngive herbs 90");
  await expect(game.at("shown", "wood")).toContainText(/80.*1\/s.*of 200\s+Full in 2:00/s, {
    useInnerText: true,
  });
  await expect(page.getByText("Empty in 0:45")).toBeVisible();
  await game.wait(46_000);
  await expect(page.getByText("Short of supplies", { exact: true })).toBeVisible();
  await game.details("lumberjack");
  await expect(game.at("sell", "lumberjack")).toContainText("Sell for 2");
  await game.at("sell", "lumberjack").click();
  await expect(game.at("amount", "wood")).toHaveText("127");
  await expect(game.at("sell", "lumberjack")).toBeDisabled();
});

test("a manual cycle is started, fills its bar and pays", async ({ game, desk }) => {
  const theme = readFileSync(script("tycoon"), "utf8").replace(
    "cycle = 0.6",
    "cycle = 4\nmanaged = false",
  );
  await game.open(desk.write("a.toml", theme), "give stand 3");
  await game.at("use", "stand").click();
  await game.wait(1000);
  await expect(game.at("cycle", "stand")).toHaveJSProperty("value", 0.25);
  await expect(game.at("use", "stand")).toBeDisabled();
  await game.wait(9000);
  await expect(game.at("amount", "cash")).toHaveText("3.00");
  await expect(game.at("use", "stand")).toBeEnabled();
});

test("a boost counts down, and an event is caught by keyboard", async ({ game, page }) => {
  await game.open(script("bakery"), "wait 299s\ngive rush 1");
  await expect(page.locator(".boost")).toContainText(/Rush\s+1:17/);
  await page.keyboard.press("e");
  await game.wait(1000);
  await expect(game.at("use", "windfall")).toBeVisible();
  await expect(game.at("amount", "buns")).toHaveText("0");
  await page.keyboard.press("e");
  await expect(game.at("amount", "buns")).toHaveText("13");
  await expect(game.at("use", "windfall")).toBeHidden();
  await game.wait(76_000);
  await expect(page.locator(".boost")).toBeHidden();
});

test("a reset asks first, saying what is gained, lost and kept", async ({ game, page }) => {
  await game.open(script("clocks"), "give mine 5\ngive heirloom 1\nwait 1s");
  await page.getByRole("tab", { name: "Prestige" }).click();
  await page.getByRole("button", { name: "Review" }).click();
  await expect(page.getByRole("dialog").locator("section")).toHaveText(
    [/gain\s+2 Crowns\s+3 Coins/i, /lose\s+CoinsMine$/i, /keep\s+CrownsHeirloom$/i],
    { useInnerText: true },
  );
  await expect(game.at("owned", "mine")).toHaveText("5");
  await page.getByRole("dialog").getByRole("button", { name: "Abdicate" }).click();
  await expect(game.at("owned", "mine")).toHaveText("0");
  await expect(page.getByRole("button", { name: "Review" })).toBeDisabled();
});

test("automation has a switch that is remembered, and a hidden trigger speaks", async ({
  game,
  page,
}) => {
  await game.open(script("clocks"), "give coins 100\nbuy foreman");
  await game.wait(300);
  await expect(page.getByText("The king has noticed you.")).toBeVisible();
  await game.details("mine");
  await page.getByRole("switch", { name: "Auto Mine" }).click();
  await game.reload();
  await game.wait(5000);
  await game.details("mine");
  await expect(page.getByRole("switch", { name: "Auto Mine" })).not.toBeChecked();
  await expect(game.at("owned", "mine")).toHaveText("3");
});

test("a cooldown counts down, and a secret stays one until it is reached", async ({
  game,
  page,
}) => {
  await game.open(script("clocks"), "use dig\nwait 10s");
  await page.getByRole("tab", { name: "Actions" }).click();
  await expect(page.getByText("Ready in 0:20")).toBeVisible();
  await expect(game.at("use", "dig")).toBeDisabled();
  await page.getByRole("tab", { name: "Achievements" }).click();
  await expect(page.locator(".achievement h2:visible")).toHaveText("Secret");
  await game.setClock(HOUR);
  await game.wait(100);
  await expect(page.locator(".achievement h2:visible")).toHaveText("Hermit: Reached");
});

test("numbers past 1e308 save, load and show", async ({ game }) => {
  await game.open(script("tiers"), "give dust 1.239e5000\nbuy tier8 20");
  await game.at("buy", "tier8").click();
  await game.reload();
  await expect(game.at("amount", "dust")).toHaveText("1.23e5000");
  await expect(game.at("owned", "tier8")).toHaveText("21");
});

test("a long catch-up shows its progress, and pays what time watched would", async ({
  game,
  page,
  desk,
}) => {
  const theme = desk.write(
    "a.toml",
    `${readFileSync(script("tiers"), "utf8")}[offline]\nlimit = "2d"`,
  );
  await game.open(theme, "give tier8 1");
  await page.addInitScript(() => {
    window.seen = new Set();
    const note = ([{ target }]) => target.closest("dialog[open]") && window.seen.add(target.value);
    new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["value"] });
  });
  await game.leaveFor(36 * HOUR);
  await expect(game.at("notice", "welcome")).toBeVisible({ timeout: 40_000 });
  // Observers run only between tasks, so each value seen is a moment at which the page was free.
  expect(await page.evaluate(() => window.seen.size)).toBeGreaterThan(20);
  await expect(page.getByRole("dialog")).toBeHidden();
  await game.hide();
  const watched = JSON.parse(desk.play(theme, "give tier8 1\nwait 36h"));
  expect(JSON.parse(await game.stored("tiers-save")).things).toEqual(watched.things);
});
