import axe from "axe-core";
import { expect, test } from "../support/editor.ts";

const LOOKS = [
  ["light and wide", { colorScheme: "light" }],
  ["dark and narrow", { colorScheme: "dark", viewport: { width: 360, height: 700 } }],
];

for (const [name, look] of LOOKS) {
  test.describe(name, () => {
    test.use(look);

    test("axe finds nothing in any screen, and nothing spills", async ({ editor, page }) => {
      test.slow();
      const check = async (where) => {
        // The game in the frame has tests of its own.
        const { violations } = await page.evaluate(() =>
          axe.run({ iframes: false, preload: false }),
        );
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html }) => `${id}: ${html}`),
        );
        expect(found, where).toEqual([]);
        expect(
          await page.evaluate(() => document.body.scrollWidth - innerWidth),
          where,
        ).toBeLessThanOrEqual(0);
      };
      await page.goto(editor.url);
      await page.evaluate(axe.source);
      await check("start");
      await editor.press("Make your own game");
      for (const step of ["subject", "currency", "things", "length", "scene"]) {
        await check(step);
        await editor.press("Next");
      }
      await check("look");
      for (let step = 0; step < 6; step++) await editor.press("Back");
      await editor.press("Start with a small game");
      await editor.playing();
      await expect(editor.source).toBeVisible({ visible: !look.viewport });
      await check("play");

      await editor.at("play-tab").press("ArrowRight");
      await expect(editor.at("balance-status")).toContainText("have played", { timeout: 30_000 });
      await check("balance");
      await page.keyboard.press("ArrowRight");
      await expect(editor.at("link")).toBeVisible();
      await check("publish");
      await page.keyboard.press("ArrowRight");
      await editor.replace("cost = 10", "cots = 10");
      await expect(editor.at("problem-list")).toContainText("cots");
      await check("write");
      for (const id of ["add", "open-keeping", "open-history", "open-files"]) {
        await editor.at(id).press("Enter");
        await expect(page.locator("dialog[open], :popover-open")).toBeVisible();
        await check(id);
        await page.keyboard.press("Escape");
        await expect(editor.at(id)).toBeFocused();
      }
      await editor.press("Forms");
      await check("list");
      for (const name of ["Look", "Sounds", "Lemon Tree", "Fresh Mint"]) {
        await editor.form(name);
        await check(name);
      }
      for (const name of ["Change the picture", "Manual"]) {
        await editor.press(name);
        await expect(page.locator("dialog[open] .pages")).toBeVisible();
        await check(name);
        await page.keyboard.press("Escape");
      }
    });
  });
}
