// What a link or a zip may do to a visitor, and what a link tells of its author.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, test } from "../support/editor.ts";

const SMALL = 'game = { id = "t", title = "Tiny" }\ncurrencies.cups = {}\n';
const OWN = `${SMALL}look.templates = "templates"`;

function page(end) {
  return `{% extends "clicker/index.html" %}{% block end %}{% raw %}${end}{% endraw %}{% endblock %}`;
}

async function linkOf(editor, files) {
  await editor.openFiles(files);
  return editor.link();
}

async function visit(editor, link) {
  await editor.page.goto("about:blank");
  await editor.page.goto(link);
  await editor.playing();
}

test("a link holds only what the game uses, and Publish lists that", async ({ editor }) => {
  const link = await linkOf(editor, {
    "a.toml": `${OWN}\nclick.icon = "a.avif" # SECRET`,
    "a.avif": readFileSync("tests/pictures/noted.avif"),
    "templates/scene.html": '{% include "used.html" %}',
    "templates/used.html": "Welcome in",
    "templates/draft.html": "SECRET",
    "private-notes.txt": "SECRET",
    "docs/index.html": "SECRET",
  });
  const names = ["a.avif", "a.toml", "templates/scene.html", "templates/used.html"];
  await expect(editor.at("link-list").locator("code")).toHaveText(names);
  expect(link).toMatch(/[A-Za-z0-9]$/);
  const dictionary = readFileSync("editor/src/project/link-2.dictionary");
  const held = inflateSync(Buffer.from(link.split("#game=2.")[1], "base64url"), { dictionary });
  expect(String(held)).not.toContain("SECRET");

  await visit(editor, link);
  await expect(editor.game.getByText("Welcome in")).toBeVisible();
  const width = await editor.game
    .locator(".picture-0")
    .first()
    .evaluate(async (icon) => {
      const image = Object.assign(new Image(), {
        src: getComputedStyle(icon).backgroundImage.slice(5, -2),
      });
      await image.decode();
      return image.width;
    });
  expect(width).toBe(16);
});

test("a game that would be broken previews, and cannot be published", async ({ editor }) => {
  await editor.openFiles({
    "a.toml": `${SMALL}click.icon = "a.png"\ncheck.allow = "blank_picture"`,
    "a.png": "",
  });
  await editor.playing();
  await editor.tab("Publish");
  await expect(editor.at("link-note")).toHaveText("There is no link while the game has a mistake.");
  await expect(editor.at("game-zip")).toBeDisabled();
});

test("no script runs until the visitor agrees, and then it has a store of its own", async ({
  editor,
  complaints,
}) => {
  const honest = await linkOf(editor, { "a.toml": SMALL });
  const peek =
    'document.body.dataset.ran = JSON.parse(localStorage.getItem("t-save") ?? "{}").clicks ?? 0';
  const scripted = await linkOf(editor, {
    "a.toml": OWN,
    "templates/index.html": page(
      `<script>${peek}</script><img src="data:," onerror="document.body.dataset.handled = 1">`,
    ),
    "templates/main.js":
      '{% include "clicker/main.js" %}document.documentElement.dataset.main = 1;',
  });
  const ran = editor.game.locator("[data-ran], [data-handled], [data-main]");
  await editor.tab("Play");
  await editor.playing();
  await expect(editor.at("play-script")).toContainText("switched off");
  await expect(ran).toHaveCount(0);

  await visit(editor, honest);
  await editor.game.locator("[data-click]").click({ clickCount: 3 });
  await expect
    .poll(() => editor.page.evaluate(() => localStorage["clicker-editor-lent link:t t-save"]))
    .toContain('"clicks":3');
  await visit(editor, scripted);
  await expect(ran).toHaveCount(0);
  await editor.press("Run its script");
  await expect(editor.game.locator("html[data-main] body[data-handled]")).toHaveAttribute(
    "data-ran",
    "0",
  );
  await editor.press("Go on from that save");
  await expect(editor.game.locator("body")).toHaveAttribute("data-ran", "3");
  expect(complaints.splice(0).filter((line) => !line.includes("Content Security Policy"))).toEqual(
    [],
  );
});

test("a start that never finished is not repeated unasked", async ({ editor, complaints }) => {
  await editor.openFiles({
    "a.toml": OWN,
    "templates/index.html": page(
      "<script>window.stop(); Clicker.player = new Promise(() => {})</script>",
    ),
  });
  await editor.playing();
  await editor.press("Run its script");
  await expect(editor.at("play-script")).toBeHidden();
  await editor.page.reload();
  await editor.playing();
  await expect(editor.at("play-script")).toContainText("did not finish starting");
  complaints.length = 0;
});

test("a friend's copy of a project gets a save of its own, and is offered an id", async ({
  editor,
}) => {
  const pit = (cost) => ({ "a.toml": `${SMALL}generators.pit = { cost = ${cost}, earns = 1 }` });
  const first = await linkOf(editor, pit(10));
  await editor.replace("cost = 10", "cost = 11");
  await expect(editor.at("link")).not.toHaveValue(first);
  const update = await editor.link();
  const friends = await linkOf(editor, pit(12));
  await editor.press("Give it its own id");
  await editor.has('id = "a-');

  await visit(editor, first);
  await editor.game.locator("[data-click]").click({ clickCount: 3 });
  await expect
    .poll(() => editor.page.evaluate(() => localStorage["clicker-editor-lent link:t t-save"]))
    .toContain('"clicks":3');
  await visit(editor, update);
  await expect(editor.game.locator('[data-amount="cups"]')).toHaveText("3");
  await visit(editor, friends);
  await expect(editor.game.locator('[data-amount="cups"]')).toHaveText("0");
  await expect(editor.game.locator('[data-notice="other-save"]')).toBeVisible();
});

test("saves from links are bounded, listed and removed", async ({ editor, page }) => {
  const link = await linkOf(editor, { "a.toml": SMALL });
  await page.evaluate(() =>
    localStorage.setItem("clicker-editor-lent link:hog hog-save", "x".repeat(1_200_000)),
  );
  await visit(editor, link);
  await expect(editor.game.locator('[data-notice="cannot-save"]')).toBeVisible();
  await page.getByRole("link", { name: "Remove some" }).click();
  await expect(editor.at("saves-list")).toContainText(/hog.*1\.2 MB/);
  await editor.press("Remove the save of hog");
  await editor.press("Remove");
  await expect(editor.at("saves")).toBeHidden();
  await visit(editor, link);
  await expect(editor.game.locator('[data-notice="cannot-save"]')).toBeHidden();
});

test("a game's link opens in a new tab, and its save can be downloaded", async ({
  editor,
  desk,
  context,
  page,
}) => {
  const address = `${desk.origin}/blank.html`;
  const footer = `{% extends "clicker/index.html" %}{% block footer %}<a href="${address}">More games</a>{% endblock %}`;
  await visit(editor, await linkOf(editor, { "a.toml": OWN, "templates/index.html": footer }));
  await expect(editor.at("shared-script")).toBeHidden();
  const [tab] = await Promise.all([
    context.waitForEvent("page"),
    editor.game.getByText("More games").click(),
  ]);
  await tab.waitForURL(address);
  await editor.game.locator('[data-open="settings"]').click();
  await page.waitForTimeout(500);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    editor.game.locator('dialog [data-export="file"]').click(),
  ]);
  expect(JSON.parse(readFileSync(await file.path(), "utf8")).game).toBe("t");
});

test("of two games with one id, removing one's save leaves the other's", async ({
  editor,
  page,
}) => {
  const links = [];
  for (const title of ["Bees", "Wasps"]) {
    links.push(
      await linkOf(editor, {
        "a.toml": `${SMALL.replace("Tiny", title)}${title === "Bees" ? "" : "click.earns = 5"}`,
      }),
    );
  }
  for (const link of links) {
    await visit(editor, link);
    await editor.game.locator("[data-click]").click();
    await page.waitForTimeout(1_200);
  }
  await page.goto("about:blank");
  await page.goto(editor.url);
  await expect(editor.at("saves-list").locator("strong")).toHaveText(["Wasps", "Bees"]);
  await editor.press("Remove the save of Bees");
  await editor.press("Remove");
  await expect(editor.at("saves-list").locator("strong")).toHaveText(["Wasps"]);
  await visit(editor, links[1]);
  await expect(editor.game.locator('[data-amount="cups"]')).toHaveText("5");
});
