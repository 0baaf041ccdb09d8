import { readFileSync } from "node:fs";
import { expect, test } from "../support/editor.ts";

test.use({ view: "forms", viewport: { width: 390, height: 760 }, hasTouch: true });

test("a list of names becomes a paced game, a link and a file", async ({ editor, page, desk }) => {
  test.slow();
  await page.goto(editor.url);
  await editor.press("Make your own game");
  await page.getByLabel("Its title").fill("Hive Minded");
  await editor.press("Next");
  await page.getByLabel("What they earn").fill("Honey");
  await editor.press("Next");
  await page
    .getByLabel("Things that earn")
    .fill("Worker Bees\tNever rests\nSunflower Field\nTractor\nCastle");
  await page.getByLabel("Improvements").fill("Smoker\nA New Queen");
  await expect(page.getByRole("button", { name: "Worker Bees" })).toContainText("🐝");
  await editor.press("Next");
  await editor.press("10 minutes");
  await editor.press("Next");
  await editor.press("Meadow");
  await editor.press("Next");
  await expect(page.frameLocator(".miniature iframe").first().locator("body")).toContainText(
    "Worker Bees",
  );
  await editor.press("Ledger");
  await editor.press("Make my game");
  await editor.playing();
  for (const line of [
    "[currencies.honey]",
    "[generators.worker_bees]",
    'skin = "ledger"',
    '"Never rests"',
  ])
    await editor.has(line);

  await editor.tab("Balance");
  await expect(editor.at("balance-status")).toContainText("have played", { timeout: 30_000 });
  await expect(page.locator(".summary")).toHaveClass(/pass/);
  const link = await editor.link();
  await page.getByText("Show a QR code").click();
  await expect(editor.at("code-canvas")).toBeVisible();
  desk.write("one.html", await editor.download("Download as one file"));
  await (await editor.inNewTab(link)).playing();
  await page.goto(`file://${desk.path("one.html")}`);
  await page.locator("[data-click]").tap();
  await expect(page.locator('[data-amount="honey"]').first()).toHaveText("1");
});

test("with every step skipped there is still a game, which can be duplicated", async ({
  editor,
  page,
}) => {
  test.slow();
  await page.goto(editor.url);
  await editor.press("Make your own game");
  await editor.press("Skip the rest");
  await editor.playing();
  await expect(editor.notice).toContainText("The ending comes after");
  const [id] = /id = "[^"]*"/.exec(await editor.text());
  await page.getByRole("link", { name: "All games" }).click();
  await editor.press("Duplicate My Game");
  await editor.has('title = "My Game (copy)"');
  expect(await editor.text()).not.toContain(id);
});

test("a club's paced game fits a chat message", async ({ editor }) => {
  test.slow();
  await editor.openFiles({
    "bees.toml": readFileSync("tests/pace/bees.toml", "utf8").replace(
      "[look]",
      '[look]\nskin = "ledger"',
    ),
  });
  await editor.tab("Balance");
  await editor.at("length").fill("an hour");
  await editor.press("Make it last this long");
  await expect(editor.notice).toContainText("new numbers", { timeout: 60_000 });
  expect((await editor.link()).length).toBeLessThanOrEqual(2_000);
});
