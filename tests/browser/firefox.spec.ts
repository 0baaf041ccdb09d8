// Playwright drives only its own build of Firefox, so these tests go through Puppeteer.

import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import puppeteer from "puppeteer-core";
import { host } from "./support/editor.ts";
import { expect, test } from "./support/fixtures.ts";

test.skip(!process.env.FIREFOX, "there is no Firefox");

test("a game plays through in Firefox", ({ desk }) => inFirefox(playThrough, desk));
test("a game is made and shared in Firefox", ({ desk }) => inFirefox(makeAndShare, desk));

async function inFirefox(use, desk) {
  test.slow();
  // Firefox sends all but loopback to its proxy, and this one hangs up.
  const proxy = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const extraPrefsFirefox = { "network.proxy.type": 1, "network.proxy.failover_direct": false };
  for (const scheme of ["http", "ssl"]) {
    extraPrefsFirefox[`network.proxy.${scheme}`] = "127.0.0.1";
    extraPrefsFirefox[`network.proxy.${scheme}_port`] = proxy.address().port;
  }
  extraPrefsFirefox["browser.download.folderList"] = 2;
  extraPrefsFirefox["browser.download.dir"] = desk.folder;
  const executablePath = process.env.FIREFOX;
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  try {
    await use(browser, desk);
  } finally {
    await browser.close();
    proxy.close();
  }
}

async function makeAndShare(browser, desk) {
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(String(error)));
  const text = (selector, within = () => page) =>
    expect.poll(
      async () => (await within())?.$eval(selector, (e) => e.textContent).catch(() => ""),
      { timeout: 60_000 },
    );
  const game = () =>
    page
      .$("iframe:not([inert])")
      .then((frame) => frame?.contentFrame())
      .catch(() => {});
  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(host(desk));
  await page.click("#start-now");
  await text('[data-cost="tree"]', game).toBe("10");
  await page.click("#guide-skip");
  await page.click("#guide-show");
  await page.locator('.form [data-key="cost"] input').click({ count: 3 });
  await page.keyboard.type("12\n");
  await text('[data-cost="tree"]', game).toBe("12");
  await page.reload();
  await text('[data-cost="tree"]', game).toBe("12");
  await page.click("#balance-tab");
  await text("#balance-status").toBe("The bots have played this version.");
  await page.screenshot({ path: desk.path("firefox.png") });
  await page.click("#publish-tab");
  await text("#link-note").toContain("characters");
  const link = await page.$eval("#link", (input) => input.value);
  await page.goto("about:blank");
  await page.goto(link);
  await text('[data-cost="tree"]', game).toBe("12");
  await (await game()).locator('[data-open="settings"]').click();
  await (await game()).waitForFunction(() => !document.querySelector('div[style*="inset"]'));
  await (await game()).locator('dialog [data-export="file"]').click();
  await expect.poll(() => readdirSync(desk.folder).join()).toMatch(/my-game-.*\.json/);
  expect(errors).toEqual([]);
}

async function playThrough(browser, desk) {
  const { http, file } = desk.build("themes/coffee.toml");
  const errors = [];
  const open = async (url) => {
    const page = await browser.newPage();
    page.on("pageerror", (error) => errors.push(String(error)));
    await page.setViewport({ width: 1280, height: 900 });
    await page.goto(url);
    await page.waitForSelector("html[data-ready]");
    return page;
  };
  let page = await open(http);
  // The page covers itself for a moment after it shifts, and Puppeteer would press the cover.
  const press = async (selector) => {
    await page.waitForFunction(() => !document.querySelector('div[style*="inset"]'));
    await page.locator(selector).click();
  };
  const text = (selector) => expect.poll(() => page.$eval(selector, (e) => e.textContent));
  const shows = (selector) => page.waitForSelector(selector, { visible: true });
  const reload = () => page.reload().then(() => page.waitForSelector("html[data-ready]"));

  for (let click = 0; click < 10; click++) await page.click("[data-click]");
  await text('[data-amount="coffees"]').toBe("10");
  await press('[data-buy="espresso_machine"]');
  await text('[data-rate="coffees"]').toBe("0.1");
  await shows("[data-toast]:not([hidden])");
  await reload();
  await text('[data-owned="espresso_machine"]').toBe("1");

  // A save from an hour ago, with a café in it.
  const save = JSON.parse(desk.play("themes/coffee.toml", "give cafe 1\ngive espresso_machine 1"));
  const path = desk.write(
    "old.json",
    JSON.stringify({ ...save, saved_at: Date.now() - 3_600_000 }),
  );
  await press('[data-open="settings"]');
  await (await page.$("[data-save-file]")).uploadFile(path);
  await shows('[data-outcome="imported"]');
  await page.keyboard.press("Escape");
  await text('[data-away="coffees"]').toMatch(/^29\.\dk Coffees$/);
  await press('[data-notice="welcome"] [data-dismiss]');
  await page.keyboard.press("t");
  await press('[data-buy="double_shot"]');
  await text("[data-click-earns]").toBe("2");
  await page.keyboard.press("s");
  await shows('[data-shape="line"][d]');
  await page.keyboard.press("Escape");
  await page.screenshot({ path: desk.path("firefox.png") });

  const first = page;
  page = await open(http);
  await text("[data-click-earns]").toBe("2");
  await first.waitForSelector('[data-notice="other-tab"]:not([hidden])');
  await press('[data-open="reset"]');
  await press("[data-reset]");
  await reload();
  await text('[data-owned="cafe"]').toBe("0");

  page = await open(file);
  await page.click("[data-click]");
  await text('[data-amount="coffees"]').toBe("1");
  expect(errors).toEqual([]);
}
