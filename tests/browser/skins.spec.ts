// Each skin, in each layout, leaves room for the game and can be played by anyone.

import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, midGame, test, violations } from "./support/fixtures.ts";

const PHONE = { width: 360, height: 640 };
const SKINS = readdirSync("library/skins/data").map((file) => file.replace(".json", ""));
const LAYOUTS = { classic: "space", wide: "village", text: "story" };
const scripts = {};

function open(game, name, skin, more = "") {
  const theme = resolve(`themes/${name}.toml`);
  scripts[name] ??= midGame(theme, 0.5);
  game.desk.write("base.toml", readFileSync(theme, "utf8").replace(/^translations = .*/m, ""));
  return game.open(
    ...game.theme(`extends = "base.toml"\nlook.skin = "${skin}"\n${more}`, scripts[name]),
  );
}

/** Scrolls to the first row. Gives the top and the foot of what is left for the open tab. */
function room(page) {
  return page.evaluate(() => {
    const panel = document.querySelector("[data-panel]:not([hidden])");
    panel.querySelector("li:not([hidden])").scrollIntoView();
    const pinned = [...document.querySelectorAll(".stage, .tabs, .log, .shop-bar")].filter(
      (part) => {
        const { right, left, height } = part.getBoundingClientRect();
        const middle = panel.getBoundingClientRect().x + panel.clientWidth / 2;
        return (
          getComputedStyle(part).position === "sticky" &&
          height > 0 &&
          left < middle &&
          middle < right
        );
      },
    );
    const top = pinned.reduce((sum, part) => sum + part.offsetHeight, 0);
    return { top, foot: innerHeight - (document.querySelector(".goal")?.offsetHeight ?? 0) };
  });
}

for (const skin of SKINS) {
  for (const [layout, name] of Object.entries(LAYOUTS)) {
    test(`${skin} in the ${layout} layout fits, passes axe and turns round`, async ({
      game,
      page,
    }) => {
      await page.emulateMedia({ reducedMotion: "reduce" });
      await page.setViewportSize(PHONE);
      await open(game, name, skin, layout === "wide" ? 'game.language = "he"' : "");
      await page.clock.resume();
      for (const size of [PHONE, { width: 640, height: 360 }, { width: 1366, height: 657 }]) {
        await page.setViewportSize(size);
        const { top, foot } = await room(page);
        expect((foot - top) / size.height, `${size.width}`).toBeGreaterThanOrEqual(0.55);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(size.width);
      }
      expect(await violations(page)).toEqual([]);
      expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    });
  }

  test(`${skin} shows five whole generators on a phone, under the main button`, async ({
    game,
    page,
  }) => {
    await page.setViewportSize(PHONE);
    await open(game, "coffee", skin);
    const { top, foot } = await room(page);
    const rows = await page
      .locator(".row:visible")
      .evaluateAll((all) => all.map((it) => it.getBoundingClientRect()));
    expect(
      rows.filter((row) => row.top >= top - 2 && row.bottom <= foot + 2).length,
    ).toBeGreaterThanOrEqual(5);
    await expect(game.at("click")).toBeInViewport({ ratio: 0.95 });
  });
}

test("a running boost is in view in a low window, wherever it is scrolled", async ({
  game,
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 657 });
  await game.open("themes/studio.toml", `${midGame("themes/studio.toml", 0.5)}\ngive hackathon 1`);
  for (const y of [0, 5000]) {
    await page.evaluate((y) => scrollTo(0, y), y);
    await expect(page.locator(".boost", { hasText: "Hackathon" })).toBeInViewport({ ratio: 1 });
  }
});

test("on a phone, a chapter shows every choice", async ({ game, page }) => {
  await page.setViewportSize(PHONE);
  const script = midGame("themes/story.toml", 1).split("\n");
  const third = script.findIndex((line) => /^choose umbrella/.test(line));
  expect(third).toBeGreaterThan(0);
  await game.open("themes/story.toml", script.slice(0, third).join("\n"));
  await expect(page.locator(".answers .buy:visible")).toHaveCount(3);
  expect(await game.at("journal").evaluate((log) => log.scrollHeight - log.clientHeight)).toBe(0);
});
