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
  await expect(page.getByText("The server has stopped")).toBeVisible();
  desk.write("a.toml", edited.replace("Kiosk", "Booth"));
  await serve(theme, new URL(server.url).port);
  await expect(page.getByRole("heading", { name: "Booth" })).toBeVisible();
  await expect(game.at("owned", "stand")).toHaveText("2");
  // The browser logs the connections that failed while the server was down.
  expect(complaints.splice(0).filter((text) => !/net::ERR_|WebSocket/.test(text))).toEqual([]);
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
  await page.keyboard.press("Enter");
  await game.at("buy", "stand").click();
  await press("1 min");
  await expect(amount).toHaveText("56");
  await page.getByLabel("Speed").selectOption("×100");
  await expect(page.locator("summary").first()).toHaveText("Tools ×100");
  await game.wait(1000);
  await expect(amount).toHaveText("66");

  await game.at("tab", "upgrades").click();
  await game.at("buy", "ice").click();
  await page.getByLabel("Number", { exact: true }).selectOption("click.earns");
  await expect(page.getByRole("row")).toHaveText(["as written1", "Ice×2", "click.earns=2"]);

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

test("with eight tabs open, the newest reloads and keeps the game", async ({
  page,
  desk,
  serve,
}) => {
  const oldest = new Game(page, desk);
  const { url } = await serve(desk.write("a.toml", LEMONADE));
  await oldest.goto(url);
  let newest = oldest;
  for (let tab = 1; tab < 8; tab++) newest = await oldest.inNewTab(url);
  desk.write("a.toml", LEMONADE.replace('"Stand"', '"Kiosk"'));
  await expect(newest.page.getByRole("heading", { name: "Kiosk" })).toBeVisible();
  await newest.click(3);
  await expect(newest.at("amount", "cups")).toHaveText("3");
  await page.getByText("Tools").click();
  await oldest.press("Jump to the minute");
  await expect(page.getByText("This tab is not playing")).toBeVisible();
  await Promise.all(
    page
      .context()
      .pages()
      .map((tab) => tab.close()),
  );
});

test("a template that leaves a tag open still reloads", async ({ page, desk, serve }) => {
  const template = (end) =>
    desk.write(
      "own/index.html",
      `{% extends "clicker/index.html" %}{% block end %}${end}{% endblock %}`,
    );
  template("<textarea>");
  await page.goto((await serve(desk.write("a.toml", `${LEMONADE}[look]\ntemplates = "own"`))).url);
  template("<p>Mended</p>");
  await expect(page.getByText("Mended")).toBeVisible();
  expect(await page.evaluate(() => [document.compatMode, document.documentElement.lang])).toEqual([
    "CSS1Compat",
    "en",
  ]);
});

test("an error comes over a dialog, and leaves a sign when it is hidden", async ({
  page,
  desk,
  serve,
}) => {
  const game = new Game(page, desk);
  await game.goto((await serve(desk.write("a.toml", LEMONADE))).url);
  await game.press("Settings");
  desk.write("a.toml", `${LEMONADE}oops`);
  await game.press("Hide");
  await page.keyboard.press("Escape");
  await game.press("Broken: 1 to mend");
  await expect(page.getByRole("alert")).toContainText("oops");
});

for (const language of ["en", "he"]) {
  test(`the drawer covers nothing of a game in ${language}`, async ({ page, desk, serve }) => {
    const game = new Game(page, desk);
    await page.setViewportSize({ width: 1000, height: 700 });
    await game.goto(
      (
        await serve(
          desk.write("a.toml", LEMONADE.replace("title =", `language = "${language}"\ntitle =`)),
        )
      ).url,
    );
    await page.getByText("Tools").click();
    const drawer = await page.locator(".drawer > div").boundingBox();
    await expect
      .poll(async () => (await game.at("game").boundingBox()).x)
      .toBeGreaterThanOrEqual(drawer.x + drawer.width);
    await page.getByText("Tools").click();
    await expect(page.locator("html")).toHaveCSS("padding-left", "0px");
    await page.getByText("Tools").click();
    await page.getByLabel("Amount").fill("1000000000000000000");
    expect(
      await page.getByLabel("Amount").evaluate((box) => box.scrollWidth <= box.clientWidth),
    ).toBe(true);
  });
}

test("the balance report follows each save, beside the curve before it", async ({
  page,
  desk,
  serve,
}) => {
  const { url } = await serve(desk.write("a.toml", LEMONADE));
  await page.goto(`${url}balance`);
  await page.getByText("How income grows").click();
  await page.getByText("Every check").click();
  await expect(page.locator(".greedy .curve")).toBeVisible();
  const before = await page.locator(".greedy .curve").getAttribute("points");
  await expect(page.locator(".curve.before")).toHaveCount(0);

  desk.write("a.toml", LEMONADE.replace("cost = 10", "cost = 90"));
  await expect(page.locator(".curve.before")).toHaveAttribute("points", before);
  await expect(page.locator(".summary")).toContainText("Lower the cost of Stand");

  desk.write(
    "a.toml",
    `${LEMONADE.replace("cost = 10", "cost = 90")}rules.first_purchase = "9min"`,
  );
  await expect(page.getByText("at most 9min")).toBeVisible();
});

test("the report says when it is out of date, and compares only like with like", async ({
  page,
  desk,
  serve,
}) => {
  const save = (cost, rest = "") =>
    desk.write("a.toml", `${LEMONADE.replace("cost = 10", `cost = ${cost}`)}${rest}`);
  const goal = 'goal = "stand >= 5"\n';
  const { url } = await serve(save(10, goal));
  const [summary, stale] = [page.locator(".summary"), page.getByRole("status")];
  await page.goto(`${url}balance`);
  await expect(summary).toContainText("It lasts about");
  const [time] = (await summary.innerText()).match(/(?<=It lasts about ).*/);
  save(20, goal);
  await expect(summary).toContainText(`Before this change it took ${time}.`);
  await expect(stale).toBeHidden();

  await Promise.all([page.waitForEvent("load"), save(20, `${goal}# A comment.`)]);
  await expect(summary).toContainText(`Before this change it took ${time}.`);
  save("'20 +'", goal);
  await expect(stale).toHaveText("The theme has a mistake. This report is of an earlier save.");
  save(20, 'goal = "stand >= 9"');
  await expect(summary).toContainText("The goal was another before this change.");
  save(20, `${goal}clicks_per_second = 50\nplayers.keen = { visits = 1, stay = "16h" }`);
  await expect(stale).toContainText("The bots are playing");
});

test("the preview jumps to a player's day", async ({ game, page, desk, serve }) => {
  const { url } = await serve(
    desk.write("a.toml", `${LEMONADE}players.casual = {}`.replace(/duration.*/, "")),
  );
  await game.goto(url);
  await page.getByText("Tools").click();
  await page.getByRole("button", { name: "Jump to the day of casual" }).click();
  await expect(page.getByText(/This is casual's game after 4d/)).toBeVisible();
  expect(Number(await game.at("owned", "stand").innerText())).toBeGreaterThan(30);
});

test("a player's report is compared with the one before", async ({ page, desk, serve }) => {
  const theme = `${LEMONADE.replace("10min", "2d")}seeds = 1\ngoal = "stand >= 60"\nplayers.casual = {}`;
  const { url } = await serve(desk.write("a.toml", theme));
  await page.goto(`${url}balance`);
  await page.getByText("day by day").click();
  await page.getByText("Every check").click();
  await expect(page.getByRole("heading", { name: "Diary" })).toBeVisible();
  desk.write("a.toml", theme.replace("cost = 10", "cost = 20"));
  await expect(page.locator(".summary")).toContainText("Before this change it");
  await expect(page.getByRole("columnheader", { name: "Before" })).toHaveCount(2);
});
