import { readFileSync } from "node:fs";
import { expect, Game } from "./support/fixtures.ts";
import { test } from "./support/preview.ts";

const LEMONADE = `${readFileSync("examples/lemonade.toml", "utf8")}[balance]\nduration = "10min"\n`;

test("a game in progress survives an edit, a break, a mend and a restart", async ({
  page,
  desk,
  serve,
  complaints,
}) => {
  const game = new Game(page, desk);
  const theme = desk.write("a.toml", LEMONADE);
  const server = await serve(theme);
  await game.goto(server.url);
  await game.click(22);
  await game.at("buy", "stand").click({ clickCount: 2 });

  const edited = `${LEMONADE.replace("cost = 10", "cost = 100").replace("0.1", "3").replace('"Stand"', '"Kiosk"')}[look]\nbackground = "#102030"\n`;
  desk.write("a.toml", edited);
  await expect(page.getByRole("heading", { name: "Kiosk" })).toBeVisible();
  await expect(game.at("owned", "stand")).toHaveText("2");
  await expect(game.at("cost", "stand")).toHaveText("133");
  await expect(game.at("rate", "cups")).toHaveText("6");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(16, 32, 48)");

  desk.write("a.toml", edited.replace("stand >= 1", "<b>stnad"));
  await expect(page.getByRole("alert")).toContainText(/a\.toml:16:11.*<b>stnad/s);
  await expect(game.at("owned", "stand")).toHaveText("2");
  desk.write("a.toml", edited);
  await expect(page.getByRole("alert")).toBeHidden();

  await server.stop();
  desk.write("a.toml", edited.replace("Kiosk", "Booth"));
  await serve(theme, new URL(server.url).port);
  await expect(page.getByRole("heading", { name: "Booth" })).toBeVisible();
  await expect(game.at("owned", "stand")).toHaveText("2");
  // The browser logs the connections that failed while the server was down.
  expect(complaints.splice(0).filter((text) => !text.includes("net::ERR_"))).toEqual([]);
});

test("a theme may be broken from the start", async ({ page, desk, serve }) => {
  const { url } = await serve(desk.write("a.toml", "[game"));
  await page.goto(url);
  await expect(page.getByRole("alert")).toContainText("this header cannot be read");
  desk.write("a.toml", `${LEMONADE}[values]\nshare = "1 / stand"`);
  await expect(page.locator("[data-click]")).toBeVisible();
  await page.getByText("1 warning").click();
  await expect(page.getByText("`share` met an undefined operation")).toBeVisible();
});

test("the drawer grants, skips, speeds up, explains, jumps and starts over", async ({
  game,
  page,
  desk,
  serve,
}) => {
  await game.goto((await serve(desk.write("a.toml", LEMONADE))).url);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const amount = game.at("amount", "cups");
  await page.getByText("Tools").click();

  await page.getByLabel("Amount").fill("60");
  await press("Grant");
  await game.at("buy", "stand").click();
  await press("1 min");
  await expect(amount).toHaveText("56");
  await page.getByLabel("Speed").selectOption("×100");
  await game.wait(1000);
  await expect(amount).toHaveText("66");

  await game.at("tab", "upgrades").click();
  await game.at("buy", "ice").click();
  await page.getByLabel("Number", { exact: true }).selectOption("click.earns");
  await expect(page.getByRole("row")).toHaveText(["as written1", "ice×2", "click.earns=2"]);

  await press("Start over");
  await expect(amount).toHaveText("0");
  await press("Jump to just before");
  await expect(page.getByText("This is greedy's game")).toBeVisible();
  expect(await game.at("progress").evaluate((bar) => bar.value)).toBeGreaterThan(0.85);
  await expect(game.at("goal", "first_hundred")).toBeVisible();
  await page.getByLabel("Minute", { exact: true }).fill("5");
  await press("Jump to the minute");
  await expect(page.getByText("after 5min")).toBeVisible();
  expect(Number(await game.at("owned", "stand").textContent())).toBeGreaterThan(10);
});

test("a jump keeps the author's game as a backup", async ({ game, page, desk, serve }) => {
  await game.goto((await serve(desk.write("a.toml", LEMONADE))).url);
  await game.click(7);
  await page.getByText("Tools").click();
  await game.press("Jump to the minute");
  await expect(page.getByText("Yours is among the backups")).toBeVisible();
  await game.at("open", "settings").click();
  await page
    .getByRole("button", { name: /^Restore 7 Cups/ })
    .first()
    .click();
  await expect(game.at("amount", "cups")).toHaveText("7");
});

test("the balance report follows each save, beside the curve before it", async ({
  page,
  desk,
  serve,
}) => {
  const { url } = await serve(desk.write("a.toml", LEMONADE));
  await page.goto(`${url}balance`);
  await expect(page.locator(".greedy .curve")).toBeVisible();
  const before = await page.locator(".greedy .curve").getAttribute("points");
  await expect(page.locator(".curve.before")).toHaveCount(0);

  desk.write("a.toml", LEMONADE.replace("cost = 10", "cost = 90"));
  await expect(page.locator(".curve.before")).toHaveAttribute("points", before);
  await expect(page.locator(".summary")).toContainText("lower the cost of stand");

  desk.write(
    "a.toml",
    `${LEMONADE.replace("cost = 10", "cost = 90")}rules.first_purchase = "9min"`,
  );
  await expect(page.getByText("at most 9min")).toBeVisible();
});
