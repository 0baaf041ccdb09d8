// The page on a phone, in each shipped theme's real font.

import { readFileSync } from "node:fs";
import { expect, HOUR, test } from "./support/fixtures.ts";
import { bigGame, RECIPES } from "./support/recipes.ts";

const CLASSIC = "examples/classic.toml";
const UPRIGHT = { width: 360, height: 640 };
const SIDEWAYS = { width: 640, height: 360 };
const GAMES = {
  coffee: ["themes/coffee.toml", "give coffees 1e9\nbuy barista 30", "Bitter"],
  studio: ["themes/studio.toml", "give prompts 1e9\nbuy intern 30"],
  space: ["themes/space.toml", "give stardust 1e9\nbuy asteroid_miner"],
  sushi: ["themes/sushi.toml", "give yen 1e6\nbuy rice 12", "Zen Maru Gothic"],
  long: bigGame("long"),
  village: bigGame("village"),
};

test.use({ viewport: UPRIGHT, hasTouch: true, isMobile: true });

/** Answers the request for a Google font from its npm package. */
function serveFont(page, family) {
  const name = family.toLowerCase().replaceAll(" ", "-");
  const faces = [400, 700].map((weight) => {
    const font = readFileSync(
      `node_modules/@fontsource/${name}/files/${name}-latin-${weight}-normal.woff2`,
    );
    const source = `url(data:font/woff2;base64,${font.toString("base64")})`;
    return `@font-face { font-family: "${family}"; font-weight: ${weight}; src: ${source} }`;
  });
  return page.route(/fonts\.googleapis/, (route) =>
    route.fulfill({ contentType: "text/css", body: faces.join("") }),
  );
}

/** Whether a press near the top, the middle and the bottom of it would land on it. */
function isInReach(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const hits = (share) =>
    element.contains(document.elementFromPoint(x + width / 2, y + height * share));
  return [0.2, 0.5, 0.8].every(hits);
}

/** Buttons that are too small, boxes that spill, and words that are broken across lines. */
function flaws() {
  const found = [];
  for (const element of document.querySelectorAll(
    "html, .stage, .row, .card, .buy, .achievement, .face, button",
  )) {
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    const { width, height } = element.getBoundingClientRect();
    if (element.matches("button") && Math.min(width, height) < 43.9)
      found.push(`small: ${element.className}`);
    if (element.scrollWidth > element.clientWidth + 1 && !element.role)
      found.push(`spills: ${element.className}`);
  }
  const texts = document.createTreeWalker(document.querySelector(".page"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.closest(".unseen")) continue;
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/[\p{L}\d.,]+/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1)
        found.push(`broken: ${word}`);
    }
  }
  return [...new Set(found)];
}

for (const [name, [theme, script, font]] of Object.entries(GAMES)) {
  test(`${name} fits a phone, upright and on its side`, async ({ game, page }) => {
    if (font) await serveFont(page, font);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await game.open(theme, script);
    await game.wait(100);
    const loaded = () => [...document.fonts].filter((face) => face.status === "loaded").length;
    if (font) await expect.poll(() => page.evaluate(loaded)).toBe(2);
    const pinned = page
      .locator("[data-click], .counter [data-amount], [role=tab][aria-selected=true]")
      .locator("visible=true");

    for (const size of [UPRIGHT, SIDEWAYS]) {
      await page.setViewportSize(size);
      await page.getByRole("tab").first().tap();
      await page.evaluate(() => scrollTo(0, 0));
      expect(await page.locator("[data-buy]:visible").first().evaluate(isInReach)).toBe(true);
      for (const tab of await page.getByRole("tab").all()) {
        await tab.tap();
        expect(await page.evaluate(flaws)).toEqual([]);
        await page.locator(".shelf:visible").evaluate((shelf) => shelf.scrollIntoView(false));
        for (const part of await pinned.all())
          expect(await part.evaluate(isInReach), String(part)).toBe(true);
      }
    }
  });
}

test("text follows the browser's font size, and still fits", async ({ game, page, context }) => {
  const browser = await context.newCDPSession(page);
  await browser.send("Page.setFontSizes", { fontSizes: { standard: 24 } });
  await game.open(...GAMES.coffee);
  await expect(page.locator("body")).toHaveCSS("font-size", "24px");
  for (const tab of await page.getByRole("tab").all()) {
    await tab.tap();
    expect(await page.evaluate(flaws)).toEqual([]);
  }
});

test("taps that overlap all count", async ({ game, page, context }) => {
  await game.open(CLASSIC);
  const { x, y } = await game.at("click").boundingBox();
  const fingers = [30, 70].map((across, id) => ({ x: x + across, y: y + 50, id }));
  const browser = await context.newCDPSession(page);
  const send = (type, touchPoints) =>
    browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  for (let pair = 0; pair < 5; pair++) {
    await send("touchStart", fingers.slice(0, 1));
    await send("touchStart", fingers);
    await send("touchEnd", []);
  }
  await expect(game.at("amount", "coins")).toHaveText("10");
});

test("a toast, an event and a notice cover nothing, and a boost moves nothing", async ({
  game,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const ovens = Array.from({ length: 9 }, (_, n) => `[generators.oven${n}]\ncost = 1\nearns = 1\n`);
  const theme = RECIPES.golden
    .replace('{ from = "1min", to = "3min" }', "1")
    .replace(/.*Lucky.*/, "");
  await game.open(...game.theme(theme + ovens.join(""), "give oven 1\ngive cookies 99"));
  const inReach = async () => {
    const parts = await page.locator(".page :is(button, [data-amount]):visible").all();
    return Promise.all(
      parts.map(async (part) => [await part.evaluate(isInReach), (await part.boundingBox()).y]),
    );
  };
  const before = await inReach();
  await game.wait(1100);
  await game.at("event").tap();
  await game.wait(1100);
  for (const part of [".boost", ".toast:visible", ".visitor"])
    await expect(page.locator(part)).toBeVisible();
  expect((await inReach()).filter(([, y]) => before.some(([, other]) => other === y))).toEqual(
    expect.arrayContaining(before),
  );
  await page.locator(".toast:visible").tap({ position: { x: 30, y: 20 } });
  await page.touchscreen.tap(20, 620);
  expect(await game.at("owned").allTextContents()).toEqual(["1", ..."0".repeat(9)]);

  await game.leaveFor(HOUR);
  const [notice, rest] = await Promise.all(
    [game.at("notice", "welcome"), game.at("game")].map((part) => part.boundingBox()),
  );
  expect(notice.y + notice.height).toBeLessThanOrEqual(rest.y);
});

test("a press that was on its way does not answer a dialog", async ({ game, page }) => {
  await game.open(...game.theme(RECIPES.prestige, "give coins 16_000"));
  await game.tab("Prestige");
  const pressTwice = () => {
    document.querySelector("[data-open^=reset-]").click();
    const { x, y } = document.querySelector("dialog [data-use]").getBoundingClientRect();
    document.elementFromPoint(x + 20, y + 20).click();
  };
  await page.evaluate(pressTwice);
  await expect(game.at("amount", "medals")).toHaveText("0");
  await game.at("use", "retire").tap();
  await expect(game.at("amount", "medals")).toHaveText("4");
});

test("the ending outlasts the next Space, and can be seen again", async ({ game, page }) => {
  await game.open(
    ...game.theme(
      'game.id = "t"\ncurrencies.coins = {}\nmilestones.done = { when = "coins >= 2", ending = true }',
    ),
  );
  await game.at("click").focus();
  for (let press = 0; press < 4; press++) await page.keyboard.press("Space");
  const ending = page.getByRole("dialog", { name: "Done" });
  await ending.getByRole("button", { name: "Keep playing" }).tap();
  await page.getByRole("button", { name: "See the ending" }).tap();
  await expect(ending.getByRole("definition").nth(3)).toHaveText("2");
});

test("an automated pack opens no dialog, and tells of a new card", async ({ game, page }) => {
  await game.open(
    ...game.theme(`game.id = "t"\ncurrencies.coins = {}
    actions.pack = { cooldown = 1, auto_use = true, gives = { cat = 1 } }
    upgrades.cat.effect = "click.earns *= 2"`),
  );
  await game.wait(2500);
  await game.says(page.locator(".toast:visible"), /New!\s+Cat/i);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});
