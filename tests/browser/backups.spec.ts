// Backups, export and import, as the settings offer them.

import { readFileSync } from "node:fs";
import { expect, HOUR, test } from "./support/fixtures.ts";

const CLASSIC = "examples/classic.toml";
const backups = (game) => game.at("backups").locator("li > p");
const outcome = (game) => game.at("outcome").filter({ visible: true });

async function importFile(game, contents) {
  const [picker] = await Promise.all([
    game.page.waitForEvent("filechooser"),
    game.press("Import a file"),
  ]);
  await picker.setFiles({ name: "save.json", mimeType: "", buffer: Buffer.from(contents) });
}

async function importText(game, text) {
  await game.at("save-text").evaluate((box, text) => Object.assign(box, { value: text }), text);
  await game.press("Import text");
}

test("backups of several ages are kept, and can be restored", async ({ game, page }) => {
  await game.open(CLASSIC);
  for (const hours of [...Array(16).fill(24), 1, 1, 0.25, 0.25]) {
    await game.click(1);
    await game.wait(1000);
    await page.clock.fastForward(hours * HOUR);
  }
  await game.press("Settings");
  const ages = await backups(game).locator('[data-backup="age"]').allTextContents();
  expect(ages).toEqual([
    "0 sec. ago",
    "15 min. ago",
    "30 min. ago",
    "2 hr. ago",
    "3 hr. ago",
    "27 hr. ago",
    "2 days ago",
    "9 days ago",
  ]);
  await page.getByRole("button", { name: /Restore.*9 days ago/ }).click();
  await expect(game.at("amount", "coins")).toHaveText("7");
  await expect(backups(game).filter({ hasText: "20 Coins" }).first()).toContainText(
    "before a restore",
    { useInnerText: true },
  );
});

test("a reset can be undone, however many follow it", async ({ game, page }) => {
  await game.open(CLASSIC, "click 77\nwait 1h");
  for (let turn = 0; turn < 7; turn++) await game.reset();
  await game.reload();
  await game.press("Settings");
  await page.getByRole("button", { name: /Restore 77 Coins.*before a reset/ }).click();
  await game.reload();
  await expect(game.at("amount", "coins")).toHaveText("77");
});

test("a short game outlasts the next restore, and a double click restores once", async ({
  game,
  page,
}) => {
  await game.open(CLASSIC, "click 77\nwait 1h");
  const long = await game.stored("classic-save");
  await game.press("Settings");
  for (let turn = 0; turn < 5; turn++) await importText(game, long);
  await importText(game, game.desk.play(CLASSIC, "click 5"));
  await importText(game, game.desk.play(CLASSIC, "click 6"));
  await page
    .getByRole("button", { name: /Restore 77/ })
    .first()
    .click();
  await page.getByRole("button", { name: /Restore 5 Coins/ }).click();
  await page
    .getByRole("button", { name: /Restore/ })
    .first()
    .dblclick();
  await expect(game.at("amount", "coins")).toHaveText("77");
});

test("an import that takes the open tab away opens the first", async ({ game, desk, page }) => {
  await game.open("themes/sushi.toml", "give yen 2000");
  await page.getByRole("tab", { name: "Dishes" }).click();
  await game.press("Settings");
  await importText(game, desk.play("themes/sushi.toml", ""));
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tab", { selected: true })).toContainText("The Bar");
});

test("prestige can be undone", async ({ game, page }) => {
  await game.open("tests/scripts/clocks.toml", "give mine 5\nwait 1s");
  await game.at("tab", "prestige").click();
  await page.getByRole("button", { name: "Review" }).click();
  await game.press("Abdicate");
  await expect(game.at("owned", "mine")).toHaveText("0");
  await game.press("Settings");
  await page.getByRole("button", { name: /Restore.*before a reset/ }).click();
  await expect(game.at("owned", "mine")).toHaveText("5");
});

test("a save travels by text and by file, however it was kept", async ({
  game,
  page,
  context,
  desk,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await game.open(CLASSIC, "click 42");
  await game.press("Settings");
  const file = await game.download(page.getByRole("button", { name: "Download", exact: true }));
  await game.press("Copy as text");
  await expect(outcome(game)).toContainText("Copied");
  const text = await page.evaluate(() => navigator.clipboard.readText());
  desk.play(CLASSIC, "expect coins == 42", "--load", desk.write("exported.json", file));

  const edited = JSON.stringify(JSON.parse(file), null, 2).replaceAll("\n", "\r\n");
  const ways = [
    [importText, text],
    [importText, ` ${text.replace(/.{60}/g, "$&\r\n")}\u00a0\n`],
    [importText, file],
    [importFile, file],
    [importFile, text],
    [importFile, `\ufeff${edited}\r\n`],
    [importFile, Buffer.from(`\ufeff${edited}`, "utf16le")],
  ];
  for (const [way, contents] of ways) {
    await game.click(1);
    await expect(game.at("amount", "coins")).toHaveText("43");
    await way(game, contents);
    await expect(game.at("amount", "coins")).toHaveText("42");
  }
  await expect(outcome(game)).toContainText("Loaded");
  await expect(backups(game).first()).toContainText(/43 Coins.*before an import/s, {
    useInnerText: true,
  });
  expect(JSON.parse(await game.stored("classic-save")).clicks).toBe(42);
});

test("a bad import is refused with its reason, and changes nothing", async ({ game, desk }) => {
  const save = desk.play(CLASSIC, "click 9");
  const refusals = [
    [save.slice(0, -1), "damaged"],
    [desk.play("examples/lemonade.toml", "click"), "another game"],
    [btoa(save).slice(0, 200), "damaged"],
    [save.replace('"format":1', '"format":2'), "newer version"],
    [save.replace('"held":9', '"held":-9'), "damaged"],
    [save + " ".repeat(5_000_000), "too large"],
    ["[".repeat(100_000), "damaged"],
    [" \n", "nothing to import"],
  ];
  await game.open(CLASSIC, "click 42");
  await game.press("Settings");
  const before = await game.storage();
  for (const way of [importFile, importText]) {
    for (const [text, reason] of refusals) {
      await way(game, text);
      await expect(outcome(game)).toContainText(reason);
    }
  }
  await expect(game.at("amount", "coins")).toHaveText("42");
  expect(await game.storage()).toEqual(before);
});

test("all that a browser stored in format 1 opens", async ({ game, desk, page }) => {
  const fixture = (name) => readFileSync(`tests/stored/format-1/${name}`, "utf8");
  for (const entry of Object.entries(JSON.parse(fixture("storage.json"))))
    await game.store(...entry);
  await game.goto(desk.build("tests/stored/format-1/theme.toml").http);
  await expect(game.at("amount", "coins")).toHaveText("5.00");
  await expect(game.at("mute")).not.toBeChecked();
  await game.press("Settings");
  await expect(page.getByLabel("Numbers")).toHaveValue("engineering");
  await page.getByRole("button", { name: /Restore.*before a reset/ }).click();
  await expect(game.at("owned", "smokehouse")).toHaveText("3");

  await page.keyboard.press("Escape");
  await game.reset();
  await game.press("Settings");
  await importText(game, fixture("export.txt"));
  await expect(game.at("owned", "smokehouse")).toHaveText("3");
});
