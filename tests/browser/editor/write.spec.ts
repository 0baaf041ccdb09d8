import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "../support/editor.ts";
import { RECIPES } from "../support/recipes.ts";

test("from disk, one click gives a game that follows the text and keeps its progress", async ({
  editor,
  outside,
}) => {
  editor.url = pathToFileURL("dist/editor/index.html").href;
  await editor.start();
  const { game } = editor;
  await expect(editor.at("guide")).toContainText("1 of 5");
  await game.locator("[data-click]").click({ clickCount: 3 });
  await expect(editor.at("guide")).toContainText("Open one of your things");
  await editor.press("Text");
  await editor.select("cost = 10");
  await editor.page.keyboard.type("cost = ");
  await editor.page.keyboard.type("77");
  await expect(game.locator('[data-cost="tree"]')).toHaveText("77");
  await expect(game.locator('[data-amount="cups"]').first()).toHaveText("3");

  await editor.press("Add");
  await editor.press("Generator", false);
  await expect(editor.source).toBeFocused();
  await editor.page.keyboard.type('Kiosk"');
  await expect(game.locator('[data-shown="new_generator"]').first()).toContainText("Kiosk");
  await editor.has('name = "Kiosk"\nicon = "🏭"\nunlock = ');
  await expect(editor.at("guide")).toContainText("4 of 5");

  await game.getByText("Tools").click();
  await game.getByRole("button", { name: "Jump to the minute" }).click();
  await expect(game.getByText("This is greedy's game after 10min.")).toBeVisible();
  await expect(game.locator("#clicker-preview table")).toContainText("tree");
  expect(outside).toEqual([]);
});

test("a fight, the long game and a recipe start from their cards", async ({ editor, page }) => {
  test.slow();
  await page.goto(editor.url);
  await expect(page.locator("#games .card")).toHaveCount(10);
  await expect(page.locator("#recipes .card")).toHaveCount(Object.keys(RECIPES).length);
  await expect(page.locator("#games .art img")).toHaveCount(8);
  for (const card of ["The Barrow Stair", "The Long Dusk", "Research tree"]) {
    await editor.start(card);
    await expect(editor.at("problem-count")).toHaveText("No mistakes");
    await expect(editor.at("title")).toHaveText(card);
  }
});

test("a mistake is marked and mended at a click, while the last game plays on", async ({
  editor,
  page,
}) => {
  await editor.start();
  await editor.replace("stand >= 3", "stnad >= 3");
  await expect(editor.at("problem-list")).toContainText("nothing is called stnad");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("stnad");
  await expect(editor.at("play-status")).toContainText("the last version that worked");
  await editor.playing();
  await editor.press("Write stand");
  await expect(editor.at("problem-count")).toHaveText("No mistakes");
  await expect(editor.at("play-status")).toBeEmpty();
});

test("completion, hover, definition, uses, the outline and rename work by keyboard", async ({
  editor,
  page,
}) => {
  const { keyboard } = page;
  await editor.start();
  await editor.select("stand >= 3", true);
  await keyboard.type(" and cups.lif");
  await expect(page.getByRole("option", { selected: true })).toHaveText("lifetime");
  // CodeMirror takes an Enter in the list's first 75 ms for a new line.
  await page.waitForTimeout(500);
  await keyboard.press("Enter");
  await editor.has('and cups.lifetime"');

  await editor.select("tree >= 1", true);
  await keyboard.type(" or Fresh");
  await expect(page.getByRole("option", { selected: true })).toHaveText(
    "mintFresh Mint, an upgrade",
  );
  await editor.replace(" or Fresh", " ");

  await editor.select('"sta', true);
  await keyboard.press("F1");
  await expect(page.locator(".hover")).toContainText("It costs 140 Cups at first.");
  await keyboard.press("F12");
  await expect(page.locator(".cm-activeLine")).toHaveText("[generators.stand]");
  await keyboard.press("Shift+F12");
  await expect(editor.at("uses-title")).toHaveText("Written in 2 places");
  await keyboard.press("Enter");
  await keyboard.press("F2");
  await editor.at("ask-text").fill("truck");
  await keyboard.press("Enter");
  await expect(editor.at("ask-refusal")).toHaveText("truck is already a generator.");
  await editor.at("ask-text").fill("kiosk");
  await keyboard.press("Enter");
  await editor.has('was = "stand"\ncost = 140');
  await editor.has('"kiosk >= 3');
  await expect(editor.source).toBeFocused();
  await editor.replace("Squeeze", "Squash");
  await editor.notice.getByRole("button", { name: "Undo" }).click();
  await expect(editor.notice).toContainText("You have changed more since");
  await editor.source.press("Control+z");
  await keyboard.press("Control+z");
  await expect.poll(() => editor.text()).not.toContain("kiosk");

  await editor.at("go-to").press("Enter");
  // The lines move under the open menu, as they do when another tab saves.
  await editor.source.evaluate(({ cmTile }) =>
    cmTile.view.dispatch({ changes: { from: 0, insert: "\n\n" } }),
  );
  await editor.at("go-to-menu").getByRole("button", { name: "Fresh Mint" }).press("Enter");
  await expect(page.locator(".cm-activeLine")).toHaveText("[upgrades.mint]");
});

test("a colour is picked, a picture and a font are dropped in, and a second file joins", async ({
  editor,
  page,
}) => {
  await editor.start();
  await page.getByLabel("Choose the accent colour").fill("#0055aa");
  await editor.has('accent = "#0055aa"');

  const drop = async (name, bytes, line) => {
    await editor.select(line);
    const transfer = ([name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], name));
      return data;
    };
    const dataTransfer = await page.evaluateHandle(transfer, [name, [...bytes]]);
    await editor.at("title").dispatchEvent("drop", { dataTransfer });
  };
  await drop("my tree.svg", readFileSync("library/pictures/cafe.svg"), "cost = 10");
  await editor.has('slowly."\nicon = "art/my-tree.svg"');
  await expect(editor.notice).toContainText("is now the icon of [generators.tree]");
  await drop(
    "a.woff2",
    readFileSync("node_modules/@fontsource/bitter/files/bitter-latin-400-normal.woff2"),
    "cups",
  );
  await editor.has('\nfont = "art/a.woff2"\n\n[click]');
  await drop("notes.docx", [1], "cups");
  await expect(editor.notice).toContainText("A game cannot use notes.docx.");

  await editor.press("Files");
  await editor.press("New file");
  await editor.press("Create");
  await expect(editor.at("files")).toBeHidden();
  await expect(editor.source).toBeFocused();
  await editor.source.fill('generators.van = { cost = 5, earns = 1, name = "Van" }');
  await expect(editor.game.locator('[data-shown="van"]')).toContainText("Van");
  await expect(editor.at("problem-count")).toHaveText("No mistakes");

  await editor.press("Files");
  await editor.press("Play: part.toml");
  await expect(editor.at("play-status")).toContainText("part.toml has a mistake");
  await editor.notice.getByRole("button", { name: "Undo" }).click();
  await expect(editor.at("play-status")).toBeEmpty();
  await editor.has('extends = "part.toml"');
});

test("a rename in two files is undone and redone in both, and is no deletion", async ({
  editor,
  page,
}) => {
  const lines = Array.from({ length: 9 }, (_, n) => `m${n} = { when = "tree > ${n}", name = "M" }`);
  const head = 'extends = "b.toml"\ngame.id = "a"\ncurrencies.cups = {}';
  await editor.openFiles({
    "a.toml": `${head}\ngenerators.tree = { cost = 1, earns = 1 }\n[milestones]\n${lines.join("\n")}`,
    "b.toml": 'upgrades.ice = { cost = 5, effect = "tree.earns *= 2" }',
  });
  await editor.playing();
  await editor.select("generators.tr", true);
  await editor.press("Rename");
  await editor.at("ask-text").fill("bush");
  await page.keyboard.press("Enter");
  await editor.has("bush > 8");
  for (const [button, id] of [
    ["undo", "tree"],
    ["redo", "bush"],
    ["undo", "tree"],
  ]) {
    await editor.at(button).click();
    await editor.has(`${id} > 8`);
    await page.getByLabel("The open file").selectOption("b.toml");
    await editor.has(`${id}.earns`);
    await page.getByLabel("The open file").selectOption("a.toml");
  }
  await editor.press("History");
  await expect(editor.at("history-list")).toContainText("Before renaming tree");
  await expect(editor.at("history-list")).not.toContainText("large deletion");
});

test("the report follows the numbers, leads to their lines, and is tuned in one step", async ({
  editor,
  page,
}) => {
  await editor.start();
  await editor.tab("Balance");
  const [summary, done] = [page.locator(".summary"), "The bots have played this version."];
  await expect(editor.at("balance-status")).toHaveText(done, { timeout: 30_000 });
  await expect(summary).toHaveClass(/pass/);

  await editor.replace("cost = 1_700", "cost = 7_000");
  await expect(summary).toHaveClass(/fail/, { timeout: 30_000 });
  await expect(editor.at("balance-status")).toHaveText(done, { timeout: 30_000 });
  await page.getByText("How income grows").click();
  await expect(page.locator(".curve.before")).toBeVisible();
  await summary.getByRole("link", { name: "mint" }).first().click();
  await expect(page.locator(".cm-activeLine")).toHaveText("[upgrades.mint]");

  await editor.replace(
    "[balance.targets]",
    '[balance.tune]\n"upgrades.mint.cost" = [500, 9_000]\n[balance.targets]',
  );
  const untuned = await editor.text();
  await editor.press("Tune");
  await expect(editor.at("tuning")).toContainText(/Fresh Mint: Price\s*7,000/, {
    timeout: 40_000,
  });
  await editor.press("Apply");
  await expect(summary).toHaveClass(/pass/, { timeout: 30_000 });
  await editor.at("undo").click();
  await expect.poll(() => editor.text()).toBe(untuned);
});
