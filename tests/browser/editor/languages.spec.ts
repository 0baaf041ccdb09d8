import { expect, test } from "../support/editor.ts";

test.use({ view: "forms", locale: "de" });

test("a game is translated in a table, which marks what has changed since", async ({
  editor,
  page,
}) => {
  await editor.start();
  await editor.form("Translations");
  await page.getByLabel("Add a language").selectOption("de");
  await editor.fill("Truck: name", "Lastwagen");
  await editor.fill("Lemon Tree: name", "Zitronenbaum");
  await expect(editor.game.locator('[data-shown="tree"]').first()).toContainText("Zitronenbaum");

  await editor.form("Lemon Tree");
  await editor.fill("Name", "Lime Tree");
  await expect(editor.game.locator('[data-shown="lime_tree"]').first()).toContainText(
    "Zitronenbaum",
  );
  await editor.form("Translations");
  await expect(page.locator(".passage", { hasText: "The original has changed" })).toContainText(
    "Lime Tree",
  );

  const shared = await editor.inNewTab(await editor.link());
  await shared.playing();
  await expect(shared.at("shared")).toHaveAttribute("lang", "de");
  await expect(shared.at("remix")).not.toContainText("this game");
});

test("right-to-left text in quotes leaves the signs around it in place", async ({ editor }) => {
  await editor.openFiles({
    "a.toml": 'game = { id = "t", description = "פי 2!" }\ncurrencies.cups = {}',
  });
  await editor.press("Text");
  await expect(editor.source.locator('[dir="rtl"]')).toHaveText("פי 2!");
});
