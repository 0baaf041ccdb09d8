// The running game and the storage never get in the way of the author's work.

import { strFromU8, unzipSync } from "fflate";
import { outwornVersions } from "../../../web/editor/storage/thinning.ts";
import { expect, test } from "../support/editor.ts";

const SMALL =
  'game = { id = "t", title = "Tiny" }\ncurrencies.cups.start = 100\ngenerators.pit = { cost = 10, earns = 1 }\n';

/** Waits after each key until the game has been built again. */
async function typeSlowly(editor, text) {
  const builds = () => editor.page.evaluate(() => performance.getEntriesByName("game").length);
  for (const key of text) {
    const before = await builds();
    await editor.page.keyboard.type(key);
    await expect.poll(builds).toBeGreaterThan(before);
  }
}

/** A PNG that the browser draws. */
async function picture(page, side) {
  const bytes = await page.evaluate(async (side) => {
    const canvas = new OffscreenCanvas(side, side);
    canvas.getContext("2d").fillRect(0, 0, side / 2, side);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  }, side);
  return Buffer.from(bytes);
}

test("an ending that is passed while its number is typed takes no key, and does not stay", async ({
  editor,
}) => {
  await editor.openFiles({
    "a.toml": `${SMALL.replace("start = 100", "earns = 20")}milestones.end = { when = "cups >= 999", ending = true }`,
  });
  await editor.playing();
  await editor.select("999");
  await typeSlowly(editor, "25");
  await expect(editor.game.locator('[data-dialog="ending-end"]')).toBeVisible();
  await typeSlowly(editor, "0000");
  await editor.has("cups >= 250000");
  await expect(editor.game.locator('[data-had="end"]').last()).toBeHidden();
});

test("retyping the id leaves no games behind", async ({ editor, page }) => {
  await editor.openFiles({ "a.toml": SMALL });
  await editor.playing();
  await editor.game.locator('[data-buy="pit"]').click();
  await editor.select('id = "t', true);
  await typeSlowly(editor, "abcde");
  const saves = await page.evaluate(() =>
    Object.keys(localStorage).filter((key) => key.endsWith("-save")),
  );
  expect(saves.map((key) => key.split(" ").at(-1)).sort()).toEqual(["t-save", "tabcde-save"]);
});

test("the history has the text from before a held Backspace", async ({ editor, page }) => {
  await editor.start();
  await editor.source.press("Control+End");
  await page.keyboard.type("# mine");
  const whole = await editor.text();
  for (let key = 0; key < 450; key++) await page.keyboard.press("Backspace");
  await editor.press("History");
  await editor
    .at("history-list")
    .locator("li", { hasText: "a large deletion" })
    .getByRole("button")
    .click();
  await expect.poll(() => editor.text()).toBe(whole);
});

test("a version from before a large deletion outlasts any number of others", () => {
  const versions = Array.from({ length: 200 }, (_, minute) => ({
    at: minute * 60_000,
    isPrecious: minute === 7,
  }));
  expect(outwornVersions(versions).slice(5, 7)).toEqual([6, 8]);
});

test("undoing a rename keeps what the game has of that thing", async ({ editor, page }) => {
  await editor.openFiles({ "a.toml": SMALL });
  await editor.game.locator('html[data-ready] [data-buy="pit"]').click();
  await editor.select("generators.pi", true);
  await editor.press("Rename");
  await editor.at("ask-text").fill("well");
  await page.keyboard.press("Enter");
  await editor.game.locator('html[data-ready] [data-buy="well"]').click();
  await editor.at("undo").click();
  await expect(editor.game.locator('[data-owned="pit"]')).toHaveText("2");
});

test("the game plays on in the tab that is being typed in", async ({ editor }) => {
  await editor.start();
  const second = await editor.inNewTab();
  await second.playing();
  await editor.replace("cost = 10", "cost = 77");
  await expect(editor.game.locator('[data-cost="tree"]')).toHaveText("77");
  await second.has("cost = 77");
  await editor.page.waitForTimeout(1_500);
  await expect(editor.game.locator('[data-notice="other-tab"]')).toBeHidden();
  await second.source.click();
  await expect(second.game.locator('[data-cost="tree"]')).toHaveText("77");
});

test("with full storage, the text of each of two tabs outlasts them", async ({ editor }) => {
  await editor.start();
  const [url, tabs] = [editor.page.url(), [await editor.inNewTab(), await editor.inNewTab()]];
  for (const [index, tab] of tabs.entries()) {
    await tab.has("Squeeze");
    await tab.page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await tab.replace("Squeeze", `From tab ${index}`);
    await expect(tab.at("at-risk")).toBeVisible();
  }
  const third = await editor.inNewTab(url);
  await third.has("From tab 1");
  await third.press("History");
  await expect(third.at("history-list")).toContainText("From tab 0");
});

test("the author's own game outlasts any number of jumps", async ({ editor }) => {
  await editor.openFiles({ "a.toml": SMALL.replace("start = 100", "start = 777") });
  await editor.game.getByText("Tools", { exact: true }).click();
  for (let jump = 1; jump <= 7; jump++) {
    await editor.game.getByLabel("Minute", { exact: true }).fill(String(jump));
    await editor.game.getByRole("button", { name: "Jump to the minute" }).click();
    await expect(editor.game.getByText("Yours is among the backups")).toBeVisible();
  }
  await editor.game.locator('[data-open="settings"]').click();
  const backups = editor.game.locator("[data-backups] li > p");
  await expect
    .poll(async () => (await backups.allInnerTexts()).join())
    .toMatch(/777 Cups\s[^,]*, before an import/);
});

test("a picture is shrunk as it is added, and its room can be freed", async ({ editor, page }) => {
  await editor.start();
  await editor.press("Files");
  await editor
    .at("art-input")
    .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: await picture(page, 3000) });
  await expect(editor.at("file-list").locator("img")).toHaveJSProperty("naturalWidth", 1920);
  await editor.press("Remove: art/a.png");
  await page.keyboard.press("Escape");
  const stored = () =>
    page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      return done(
        (await done(indexedDB.open("clicker-editor")))
          .transaction("assets")
          .objectStore("assets")
          .count(),
      );
    });
  await editor.press("History");
  expect(await stored()).toBe(1);
  await editor.press("Free their room");
  await editor.press("Free it");
  await expect.poll(stored).toBe(0);
});

test("a project of 2,000 files opens from its own zip", async ({ editor }) => {
  const files = Object.fromEntries(Array.from({ length: 1999 }, (_, n) => [`${n}.svg`, ""]));
  await editor.openFiles({ "a.toml": SMALL, ...files });
  await editor.tab("Publish");
  const zip = await editor.download("Download the project");
  expect(strFromU8(unzipSync(zip)["a.toml"])).toBe(SMALL);
  const other = await editor.inNewTab(editor.url);
  await other.choose(zip);
  await other.playing();
});

test("a dropped folder opens, with its decomposed accents", async ({
  editor,
  page,
  desk,
  context,
}) => {
  desk.write("dropped/a.toml", `${SMALL}click.icon = "art/caf\u00e9.png"`);
  desk.write("dropped/art/cafe\u0301.png", await picture(page, 8));
  await page.goto(editor.url);
  await expect(editor.at("start")).toBeVisible();
  const browser = await context.newCDPSession(page);
  const data = { items: [], files: [desk.path("dropped")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: 99, y: 99, data });
  await editor.playing();
  await expect(editor.at("problem-count")).toHaveText("No mistakes");
});

test("the editor runs on a host that takes no xz", async ({ editor, page, complaints }) => {
  await page.route(/engine\.xz\?/, (route) => route.fulfill({ status: 404 }));
  await editor.start();
  expect(complaints.splice(0)).toEqual([expect.stringContaining("404")]);
});
