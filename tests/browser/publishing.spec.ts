// What hosts and caches do to a game.

import { cpSync, readFileSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { expect, Game, test } from "./support/fixtures.ts";

const LEMONADE = readFileSync("examples/lemonade.toml", "utf8");
const publish = (desk, price, more = "") =>
  desk.build(desk.write("a.toml", LEMONADE.replace("cost = 10", `cost = ${price}`) + more)).http;

test("a reload gets an update from a host that lets browsers cache", async ({
  launchOptions,
  desk,
}) => {
  // Routing switches the cache off, so this browser is kept to loopback by its resolver.
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  const browser = await chromium.launch({ ...launchOptions, args });
  const game = new Game(await browser.newPage(), desk);
  desk.headers = { "cache-control": "max-age=600" };
  desk.write(
    "own/index.html",
    `<!doctype html><link rel="stylesheet" href="style.css"><p data-cost="stand"></p><script src="./main.js"></script>`,
  );
  for (const [price, look] of [
    [10, "background = '#000001'"],
    [77, "background = '#000002'"],
    [78, "background = '#000003'\ntemplates = 'own'"],
    [79, "background = '#000004'\ntemplates = 'own'"],
  ]) {
    const url = publish(desk, price, `[look]\n${look}`);
    await (price === 10 ? game.goto(url) : game.page.reload());
    await expect(game.at("cost", "stand")).toHaveText(`${price}`);
    await expect(game.page.locator("body")).toHaveCSS("background-color", `rgb(0, 0, ${look[20]})`);
  }
  await browser.close();
});

test("a page and a script of different builds do not play", async ({ game, desk, page }) => {
  const url = publish(desk, 10);
  await game.goto(url);
  await game.click(3);
  await page.goto("about:blank");
  const before = await game.storage();
  const ownPage = desk.read("some/where/a/index.html");
  publish(desk, 77);
  desk.write("some/where/a/index.html", ownPage);
  await page.goto(url);
  await expect(game.at("notice", "mixed-build")).toBeVisible();
  expect(await game.storage()).toEqual(before);

  rmSync(desk.path("some/where/a"), { recursive: true });
  await game.goto(publish(desk, 78));
  await expect(game.at("amount", "cups")).toHaveText("3");
});

for (const [vendor, isFramed, isWarned] of [
  ["Apple Computer, Inc.", true, true],
  ["Apple Computer, Inc.", false, false],
  ["Google Inc.", true, false],
]) {
  test(`${vendor}, ${isFramed ? "framed" : "alone"}: warned of brief storage is ${isWarned}`, async ({
    game,
    desk,
    page,
  }) => {
    await page.addInitScript(
      (value) => Object.defineProperty(navigator, "vendor", { value }),
      vendor,
    );
    const url = publish(desk, 10);
    const host = desk.write("host.html", `<iframe src="${url}" width="960" height="720"></iframe>`);
    await page.goto(isFramed ? pathToFileURL(host).href : url);
    const frame = isFramed ? page.frameLocator("iframe") : page;
    await expect(frame.locator("html[data-ready]")).toBeAttached();
    const button = frame.locator("[data-notice=brief-storage] button[data-export]");
    await expect(button).toBeVisible({ visible: isWarned });
    if (isWarned) expect(JSON.parse(await game.download(button)).game).toBe("lemonade-stand");
  });
}

for (const [file, weight] of [
  ["@fontsource/nunito/files/nunito-latin-400-normal.woff2", "400"],
  ["@fontsource-variable/nunito/files/nunito-latin-wght-normal.woff2", "200 1000"],
]) {
  test(`a font file with the weight ${weight} can be bold`, async ({ game, desk, page }) => {
    cpSync(`node_modules/${file}`, desk.path("font.woff2"));
    await game.goto(publish(desk, 10, "[look]\nfont = 'font.woff2'"));
    const [claimed, plain, bold] = await page.evaluate(async () => {
      const [face] = await document.fonts.load('40px "Theme Font"');
      const ink = (weight) => {
        const canvas = new OffscreenCanvas(300, 60).getContext("2d");
        canvas.font = `${weight} 40px "Theme Font"`;
        canvas.fillText("Lemonade", 0, 45);
        return canvas.getImageData(0, 0, 300, 60).data.reduce((sum, value) => sum + value);
      };
      return [face.weight, ink(400), ink(700)];
    });
    expect(claimed).toBe(weight);
    expect(bold).toBeGreaterThan(plain * 1.2);
  });
}
