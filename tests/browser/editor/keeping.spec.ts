// Nothing that an author has typed is lost.

import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { outworn } from "../../../web/editor/storage/thinning.ts";
import { expect, test } from "../support/editor.ts";
import { HOUR } from "../support/fixtures.ts";

test("a reload at once keeps the last key, and the history goes back and forth", async ({
  editor,
  page,
}) => {
  await editor.start();
  const first = await editor.text();
  await editor.replace("Squeeze", "Squash");
  await page.reload();
  await editor.has("Squash");
  await expect(editor.at("open-keeping")).toHaveText("Saved only in this browser");
  await editor.source.press("Control+a");
  await editor.source.press("Delete");

  const goBack = async (words) => {
    await editor.press("History");
    await editor
      .at("history-list")
      .locator("li", { hasText: words })
      .last()
      .getByRole("button")
      .click();
  };
  await goBack("Before a large deletion");
  await editor.has("Squash");
  await goBack('[click] name = "Squeeze"');
  await expect.poll(() => editor.text()).toBe(first);

  await page.getByRole("link", { name: "All games" }).click();
  await expect(editor.at("own-list")).toContainText(/My Game.*only in this browser/);
  await editor.press("Delete My Game");
  await editor.press("Delete");
  await expect(editor.at("own")).toBeHidden();
});

test("the history keeps the newest versions, and thins the rest by age", () => {
  const minutes = Array.from({ length: 10 * 24 * 60 }, (_, minute) => minute * 60_000);
  const gone = new Set(outworn(minutes));
  const kept = minutes.filter((_, place) => !gone.has(place));
  expect(kept.slice(0, 2)).toEqual([0, 24 * HOUR]);
  expect(kept.slice(-50)).toEqual(minutes.slice(-50));
  expect(kept.length).toBe(8 + 48 + 50);
});

test("a second tab follows the first, and of two changes at once neither is lost", async ({
  editor,
  context,
}) => {
  await editor.start();
  const second = await editor.inNewTab();
  await second.replace("Squeeze", "Squash");
  await editor.has("Squash");

  // As if it had been asleep.
  await context.addInitScript(() =>
    Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }),
  );
  const deaf = await editor.inNewTab();
  await deaf.has("Squash");
  await editor.replace("Squash", "From the first");
  await second.has("From the first");
  await deaf.replace("Squash", "From the third");
  await editor.has("From the third");
  await editor.press("History");
  await expect(editor.at("history-list")).toContainText(/another tab's change.*From the first/);
});

test("a worker that crashes is replaced", async ({ editor, page }) => {
  await editor.start();
  const crash = () => {
    self.onmessage = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  };
  for (const worker of page.workers()) await worker.evaluate(crash);
  await editor.replace("cost = 10", "cost = 77");
  await expect(editor.game.locator('[data-cost="tree"]')).toHaveText("77");
  await editor.replace("cost = 77", "cots = 77");
  await expect(editor.at("problem-list")).toContainText("cots");
});

test("full storage is told of, and the text outlasts a reload", async ({ editor, page }) => {
  await editor.start();
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await editor.replace("Squeeze", "Squash");
  await expect(editor.at("at-risk")).toContainText("This browser's storage is full.");
  const question = page.waitForEvent("dialog").then((dialog) => dialog.accept());
  await Promise.all([question, page.reload()]);
  await editor.has("Squash");
  await expect(editor.at("open-keeping")).toHaveText("Saved only in this browser");
});

test("with storage blocked the editor works, and a link waits until there is a copy", async ({
  editor,
  page,
}) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    if (window === top)
      for (const name of ["indexedDB", "localStorage"])
        Object.defineProperty(window, name, { get });
  });
  await editor.start();
  await editor.press("Text");
  await editor.replace("Squeeze", "Squash");
  await expect(editor.at("open-keeping")).toHaveText("Not saved");
  const link = await editor.link();
  await page.goto(link);
  await expect(editor.notice).toContainText("Download it before you leave.");
  const [zip] = await Promise.all([
    page.waitForEvent("download"),
    editor.at("at-risk-zip").click(),
  ]);
  expect(strFromU8(unzipSync(readFileSync(await zip.path()))["my-game.toml"])).toContain("Squash");
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(link);
  await expect(editor.game.locator('[data-notice="cannot-save"]')).toBeVisible();
});

test("a folder gets each change, and another program's is left alone", async ({ editor, page }) => {
  // No test can press the system's dialog, so the browser's private folder stands in.
  await page.addInitScript(() => {
    window.showDirectoryPicker = () => navigator.storage.getDirectory();
    navigator.storage.persist = async () => {
      window.wasAsked = true;
    };
  });
  const inFolder = (text) =>
    page.evaluate(async (text) => {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("my-game");
      const file = await folder.getFileHandle("my-game.toml");
      if (text) await new Blob([text]).stream().pipeTo(await file.createWritable());
      return (await file.getFile()).text();
    }, text);
  await editor.start();
  await editor.at("open-keeping").click();
  await editor.press("Choose a place");
  await expect(editor.at("keeping-folder")).toHaveText("Each change is written to my-game.");
  await page.keyboard.press("Escape");
  await editor.replace("Squeeze", "Squash");
  await expect(async () => expect(await inFolder()).toContain("Squash")).toPass();
  await expect(editor.at("open-keeping")).toHaveText("Saved here and in a folder");
  expect(await page.evaluate(() => window.wasAsked)).toBe(true);

  await inFolder("# mine");
  await editor.replace("Squash", "Press");
  await expect(editor.at("keeping-folder")).toContainText("my-game is not up to date.");
  await expect(editor.at("open-keeping")).toHaveText("Saved here; folder is old");
  expect(await inFolder()).toBe("# mine");
});

test("a stored project of format 1 opens whole, and one of a newer is left alone", async ({
  editor,
  page,
  desk,
}) => {
  const store = async ({ projects, history, assets }) => {
    const opening = indexedDB.open("clicker-editor", 1);
    opening.onupgradeneeded = ({ target: { result } }) => {
      const own = result.createObjectStore("projects", { keyPath: "id" });
      for (const project of projects) own.put(project);
      own.put({ ...projects[0], id: "newer", format: 2 });
      const past = result.createObjectStore("history", { autoIncrement: true });
      past.createIndex("project", "project");
      for (const version of history) past.add(version);
      const pictures = result.createObjectStore("assets");
      for (const [key, text] of assets) pictures.put(new TextEncoder().encode(text), key);
    };
    await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
  };
  const frozen = JSON.parse(readFileSync("tests/stored/editor-1/storage.json", "utf8"));
  await page.goto(`${desk.origin}/blank.html`);
  await page.evaluate(store, frozen);
  await page.goto(`${editor.url}#project=newer`);
  await expect(editor.notice).toContainText("A newer editor saved this game");
  await page.goto(`${editor.url}#project=${frozen.projects[0].id}`);
  await expect(editor.game.locator('[data-shown="van"]')).toContainText("Crêpe Van");
  await editor.press("History");
  await expect(editor.at("history-list").locator("li")).toHaveCount(frozen.history.length);
});

test("a second tab follows a burst of typing to its last letter", async ({ editor }) => {
  await editor.start();
  const other = await editor.inNewTab();
  await other.select("When life", true);
  for (const word of ["one", "two", "three", "four", "five", "six", "seven", "eight"]) {
    await other.page.keyboard.type(` ${word}!`);
    await editor.has(` ${word}!`);
  }
});
