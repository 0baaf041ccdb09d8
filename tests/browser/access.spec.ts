// Playing by keyboard, by screen reader and by touch.

import { expect, HOUR, midGame, test, violations } from "./support/fixtures.ts";

const CLASSIC = "examples/classic.toml";

const SHIPPED = ["coffee", "studio", "space", "sushi", "story"].map(
  (name) => `themes/${name}.toml`,
);
const THEMES = [
  ...SHIPPED.map((theme) => [theme, midGame]),
  ["themes/village.toml", (theme) => midGame(theme, 0.4)],
  ["tests/browser/themes/light.toml", () => "give apples 200\ngive bee 3"],
  ["tests/browser/themes/dark.toml", () => "give apples 200\ngive bee 3"],
  [
    "tests/stored/format-1/theme.toml",
    () => "give coins 2000\nclick 20\nbuy boat 9\nbuy ferry\nwait 45s",
  ],
  ["examples/layers.toml", () => "give marble 9\ngive shale 6\nuse dry"],
  ["tests/browser/themes/tale.toml", () => "give sticks 40\nbuy stove 2"],
];
for (const [theme, script] of THEMES) {
  test(`axe finds nothing in any tab, notice or dialog of ${theme}`, async ({ game, page }) => {
    test.slow();
    await page.emulateMedia({ reducedMotion: "reduce" });
    await game.open(theme, script(theme));
    await game.leaveFor(HOUR);
    await game.wait(100);
    await page.keyboard.press("Escape");
    // axe needs its timers.
    await page.clock.resume();
    const check = async (where, part) => expect(await violations(page, part), where).toEqual([]);

    for (const tab of await page.getByRole("tab").all()) {
      await tab.dispatchEvent("click");
      await check(await tab.textContent());
    }
    await page.setViewportSize({ width: 360, height: 740 });
    await page.getByRole("tab").first().dispatchEvent("click");
    await check("on a phone");
    await page.setViewportSize({ width: 1280, height: 1200 });
    await game
      .at("notice")
      .evaluateAll((all) => all.map((notice) => notice.removeAttribute("hidden")));
    await check("notices", ".notices");

    for (const dialog of await game.at("dialog").all()) {
      await dialog.evaluate((dialog) => {
        const name = dialog.dataset.dialog;
        document
          .querySelector(name === "explain" ? "[data-explain]" : `[data-open="${name}"]`)
          ?.click();
        if (!dialog.open) dialog.showModal();
      });
      await check(await dialog.getAttribute("data-dialog"), "dialog[open]");
      await dialog.evaluate((dialog) => dialog.close());
    }
  });
}

/** Presses Tab until `target` has the focus. */
async function tabTo(page, target, key = "Tab") {
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  throw new Error("the keyboard cannot reach it");
}

test("the game plays by Tab, arrows, Enter and Space alone", async ({ game, page }) => {
  await game.open(CLASSIC, "give coins 58");
  await tabTo(page, game.at("click"));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Space");
  await tabTo(page, page.getByRole("button", { name: /^Buy G1 ×1 10 Coins/ }));
  await page.keyboard.press("Enter");
  await expect(game.at("announcer")).toHaveText("Bought G1");
  await tabTo(page, game.at("tab", "generators"), "Shift+Tab");
  await page.keyboard.press("ArrowRight");
  await tabTo(page, game.at("buy", "u1"));
  await page.keyboard.press("Space");
  await expect(game.at("shown", "u1")).toBeFocused();
  await expect(game.at("shown", "u1")).toHaveClass(/is-complete/);
});

test("each listed shortcut works, until they are switched off", async ({ game, page }) => {
  await game.open(CLASSIC, "give coins 1999");
  const press = (key) => page.keyboard.press(key);
  for (const key of ["c", "2", "q", "1", "n", "m", "t", "a"]) await press(key);
  await expect(page.locator(".row [data-owned]")).toContainText(["10", "1", "0"]);
  await expect(game.at("announcer")).toHaveText("1.69e3 Coins");
  await expect(game.at("mute")).not.toBeChecked();
  await expect(game.at("panel", "upgrades")).toBeVisible();
  await press("s");
  await expect(page.getByRole("dialog", { name: "Statistics" })).toBeVisible();
  await press("Escape");
  await press("o");
  await expect(page.locator("kbd:visible")).toHaveText(["C", "1–9", ..."TQNMSOA"]);
  await page.getByLabel("Keyboard shortcuts").uncheck();
  await press("Escape");
  await press("m");
  await expect(game.at("mute")).not.toBeChecked();
});

test("a held key is one click", async ({ game, page }) => {
  await game.open(CLASSIC);
  await game.at("click").focus();
  for (const key of ["Enter", "c"]) {
    for (let repeat = 0; repeat < 20; repeat++) await page.keyboard.down(key);
    await page.keyboard.up(key);
  }
  await expect(game.at("amount", "coins")).toHaveText("2");
});

test("dialogs close on Escape and give the focus back", async ({ game, page }) => {
  await game.open("tests/scripts/clocks.toml", "give mine 5\nwait 1s");
  const tryOut = async (name) => {
    const opener = page.getByRole("button", { name }).first();
    await opener.press("Enter");
    await expect(page.getByRole("dialog").locator(":focus")).toHaveCount(1);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await expect(opener).toBeFocused();
  };
  for (const name of ["Statistics", "Settings", "Reset Game", "Details: Mine"]) await tryOut(name);
  await game.at("tab", "prestige").click();
  await tryOut("Review");
});

test("Escape closes a notice, and the focus follows a change of tab", async ({ game, page }) => {
  await game.open(CLASSIC, "give g1 1");
  await game.leaveFor(HOUR);
  await page.keyboard.press("Escape");
  await expect(game.at("notice", "welcome")).toBeHidden();
  await game.at("buy", "g1").focus();
  await page.keyboard.press("t");
  await expect(game.at("tab", "upgrades")).toBeFocused();
  const back = { key: "ArrowLeft", altKey: true, cancelable: true };
  const isLeftAlone = (tab, back) => tab.dispatchEvent(new KeyboardEvent("keydown", back));
  expect(await game.at("tab", "upgrades").evaluate(isLeftAlone, back)).toBe(true);
});

test("a toast is announced inside an open dialog", async ({ game, page }) => {
  await game.open(CLASSIC, "give g1 1\ngive coins 99.9");
  await game.press("Statistics");
  await game.wait(5000);
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("A hundred coins");
});

test("a stand-in initial is a whole grapheme", async ({ game, page }) => {
  const names = ["👩‍🚀 Pilot", "e\u0301clair", "किसान"];
  const things = names.map(
    (name, n) => `generators.g${n} = { name = "${name}", cost = 1, earns = 1 }`,
  );
  await game.open(...game.theme(`game.id = "t"\ncurrencies.coins = {}\n${things.join("\n")}`));
  const signs = page
    .locator(".row > .initial")
    .evaluateAll((all) => all.map((icon) => icon.dataset.sign));
  expect(await signs).toEqual(["👩‍🚀", "e\u0301", "कि"]);
});

test("nothing that a screen reader follows changes as the counter runs", async ({ game, page }) => {
  await game.open("themes/coffee.toml", "give cafe 9\nwait 1h");
  await game.wait(60_000);
  await page.evaluate(() => {
    window.changed = { quietly: 0, aloud: [] };
    const followed = '[role="status"], [role="alert"], [aria-live="polite"], button';
    const note = ({ target }) => {
      const speaker = target.parentElement.closest(followed);
      if (speaker) window.changed.aloud.push(speaker.outerHTML);
      else window.changed.quietly++;
    };
    const changes = { subtree: true, characterData: true, childList: true };
    new MutationObserver((all) => all.forEach(note)).observe(document.body, changes);
  });
  await game.wait(10_000);
  const { quietly, aloud } = await page.evaluate(() => window.changed);
  expect(aloud).toEqual([]);
  expect(quietly).toBeGreaterThan(5);
});

test.describe("on a touch screen", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("fast taps all count, and neither zoom nor select", async ({ game, page }) => {
    await game.open(CLASSIC);
    const { x, y, width } = await game.at("click").boundingBox();
    for (let tap = 0; tap < 12; tap++) await page.touchscreen.tap(x + width / 2, y + width / 2);
    await page.locator(".per-click").dblclick();
    await expect(game.at("amount", "coins")).toHaveText("12");
    expect(await page.evaluate(() => [visualViewport.scale, String(getSelection())])).toEqual([
      1,
      "",
    ]);
    await expect(page.locator("html")).toHaveCSS("touch-action", "manipulation");
  });
});
