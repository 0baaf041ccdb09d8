import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import { expect, test, zipOf } from "../support/editor.ts";
import { clicker } from "../support/fixtures.ts";

const SMALL = 'game = { id = "t", title = "Tiny" }\ncurrencies.cups = {}\n';
const FROZEN = "tests/stored/editor-1";

test("the project's zip builds to the game's zip, and opens again", async ({ editor, desk }) => {
  await editor.start("Coffee Empire");
  await editor.replace('"Coffee Empire"', '"Café ☕"');
  await editor.tab("Publish");
  await expect(editor.at("link-note")).toContainText("too long for some chat apps");
  const game = await editor.download("Download the game");
  const project = await editor.download("Download the project");
  await expect(editor.at("open-keeping")).toHaveText("Saved, with a copy outside");

  for (const [path, bytes] of Object.entries(unzipSync(project))) desk.write(`own/${path}`, bytes);
  clicker(["build", desk.path("own/my-coffee.toml"), "--zip", "--out", desk.path("out")]);
  const [ours, theirs] = [game, readFileSync(desk.path("out/my-coffee.zip"))].map((zip) =>
    unzipSync(zip),
  );
  expect(Object.keys(ours)).toEqual(Object.keys(theirs));
  for (const name in ours) expect(Buffer.compare(ours[name], theirs[name]), name).toBe(0);

  const text = await editor.text();
  const other = await editor.inNewTab(editor.url);
  await other.choose(game);
  await expect(other.notice).toContainText("This is a built game");
  await other.choose(project);
  await other.playing();
  expect(await other.text()).toBe(text);
});

test("a link opens as the game, keeps its save, and is remixed under a new id", async ({
  editor,
  page,
}) => {
  await editor.start();
  await editor.replace("Squeeze", "Press hard");
  const [own, text, link] = [page.url(), await editor.text(), await editor.link()];
  await expect(editor.at("link-note")).toContainText("it fits in a chat message");

  // In the very tab that is editing.
  await page.goto(`${link}.`);
  await expect(editor.at("shared-title")).toHaveText("My Game");
  await editor.game.getByRole("button", { name: "Press hard" }).click({ clickCount: 12 });
  await editor.game.locator('[data-buy="tree"]').click();
  await expect(editor.game.getByText("Tools")).toHaveCount(0);
  const second = await editor.inNewTab(link);
  await expect(second.game.locator('[data-owned="tree"]')).toHaveText("1");
  await expect(editor.game.locator('[data-notice="other-tab"]')).toBeVisible();
  await editor.game.locator('[data-notice="other-tab"] [data-take-over]').click();
  await expect(second.game.locator('[data-notice="other-tab"]')).toBeVisible();

  await editor.press("Remix this game");
  await editor.has("Press hard");
  const id = /id = ".*?"/;
  expect((await editor.text()).match(id)[0]).not.toBe(text.match(id)[0]);
  await page.goto(own);
  await expect.poll(() => editor.text()).toBe(text);
});

test("a game that is too large for a link is offered as a zip", async ({ editor }) => {
  await editor.openFiles({
    "a.toml": `${SMALL}look.font = "noise.woff2"`,
    "noise.woff2": randomBytes(60_000),
  });
  await editor.tab("Publish");
  await expect(editor.at("link-note")).toContainText("too large for a link that can be sent");
  await expect(editor.at("link-note")).toContainText("Most of it is noise.woff2");
  await expect(editor.at("link")).toBeHidden();
});

test("a folder as systems zip it gives the same project as a clean one", async ({ editor }) => {
  await editor.openFiles({
    "My Game\\base.toml": `\ufeff${SMALL.replaceAll("\n", "\r\n")}`,
    "My Game\\game.toml": '\ufeffextends = "base.toml"\r\n',
    "My Game\\dist\\game\\index.html": "built",
    "__MACOSX/My Game/._game.toml": Uint8Array.of(255),
  });
  await editor.playing();
  expect(await editor.text()).toBe('extends = "base.toml"\n');
  await editor.press("Files");
  await expect(editor.at("file-list").locator("code")).toHaveText(["base.toml", "game.toml"]);
});

test("a zip or a link that is bad or past the limits is refused with the cause", async ({
  editor,
  page,
}) => {
  const many = Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`${n}.svg`, ""]));
  const zips = [
    [zipOf({ "a.toml": SMALL, "../b.toml": "" }), "The path ../b.toml leads out of the project."],
    [zipOf({ "/etc/a.toml": SMALL }), "leads out of the project"],
    [zipOf({ "a.toml": SMALL, "b.png": new Uint8Array(17 << 20) }), "b.png is too large"],
    [zipOf(many), "a project may have 2000 files"],
    [zipOf({ "a.txt": "hello" }), "There is no game in it"],
    [zipOf({ "a.toml": Buffer.from(`${SMALL}# é`, "latin1") }), "a.toml is not UTF-8 text"],
    [zipOf({ "a.toml": SMALL }).subarray(0, 60), "This zip cannot be read"],
  ];
  await page.goto(editor.url);
  for (const [zip, cause] of zips) {
    await editor.choose(zip);
    await expect(editor.notice).toContainText(cause);
  }
  const linkOf = (bytes) => `1.${deflateSync(bytes).toString("base64url")}`;
  const links = [
    [readFileSync(`${FROZEN}/link.txt`, "utf8").slice(0, 200), "This link is not whole."],
    ["3.abc", "This link is from a newer Clicker."],
    [linkOf(Buffer.alloc(9 << 20)), "a link may hold 8 MiB"],
    [linkOf(Buffer.from("\x01a\x01\x04../a\x00")), "leads out of the project"],
  ];
  for (const [link, cause] of links) {
    await page.goto(`${editor.url}#game=${link}`);
    await expect(editor.at("shared-status")).toContainText(cause);
  }
});

test("a stranger's script reaches neither the editor, its storage, nor another site", async ({
  editor,
  page,
  outside,
  complaints,
}) => {
  await editor.start();
  const script = `
    const fails = async (act) => { try { await act(); return false; } catch { return true; } };
    const attempts = [
      () => parent.document.title,
      () => parent.localStorage.length,
      () => indexedDB.open("clicker-editor"),
      () => fetch("${editor.url}licences.txt", { mode: "no-cors" }),
      () => { top.location = "${editor.url}#moved"; },
      () => localStorage.setItem("big", "x".repeat(2e6)),
    ];
    Promise.all(attempts.map(fails)).then((failed) => {
      document.body.dataset.seen = [...failed, localStorage.getItem("clicker-editor-guide")];
    });`;
  await editor.openFiles({
    "a.toml": `${SMALL}look.templates = "templates"`,
    "templates/index.html": `{% extends "clicker/index.html" %}{% block end %}<script>{% raw %}${script}{% endraw %}</script>{% endblock %}`,
  });
  await editor.press("Run its script");
  await expect(editor.game.locator("body")).toHaveAttribute("data-seen", "true,".repeat(6));

  const requests = [];
  page.on("response", (response) => requests.push(response.url()));
  const refusal = page.waitForEvent("console", (line) => line.text().includes("frame-src"));
  await editor.game
    .locator("body")
    .evaluate((_, url) => location.assign(url), `${editor.url}licences.txt`);
  await refusal;
  expect([...requests, ...outside].filter((url) => url.startsWith("http"))).toEqual([]);
  complaints.length = 0;
});

test("a build that never ends is stopped, and the text can still be mended", async ({
  editor,
  page,
}) => {
  const endless =
    "{% for a in range(9999) %}{% for b in range(9999) %}{% set c = (range(9999) | list | sort) %}{% endfor %}{% endfor %}";
  await page.clock.install();
  await editor.openFiles({
    "a.toml": `${SMALL}look.templates = "templates"`,
    "templates/scene.html": endless,
  });
  await expect(editor.at("problem-count")).toHaveText("No mistakes");
  await page.clock.fastForward(21_000);
  await expect(editor.at("play-status")).toHaveText(
    "This took over 20 seconds, so it was stopped.",
  );
  await page.getByLabel("The open file").selectOption("templates/scene.html");
  await editor.source.fill("{{ nothing }}");
  await expect(editor.at("problem-list")).toContainText("a variable that does not exist");
  await editor.source.fill("fine");
  await editor.playing();
});

test("a link and a zip of format 1 open whole", async ({ editor, page }) => {
  await page.goto(`${editor.url}#game=${readFileSync(`${FROZEN}/link.txt`, "utf8").trim()}`);
  await expect(editor.game.locator('[data-shown="van"]')).toContainText("Crêpe Van");
  const second = await editor.inNewTab(
    `${editor.url}#game=${readFileSync("tests/stored/link-2.txt", "utf8").trim()}`,
  );
  await expect(second.game.locator('[data-shown="van"]')).toContainText("Crêpe Van");
  await page.goto(editor.url);
  await expect(editor.at("start")).toBeVisible();
  await editor.choose(readFileSync(`${FROZEN}/project.zip`));
  await expect(editor.game.locator('[data-shown="van"]')).toContainText("Crêpe Van");
});
