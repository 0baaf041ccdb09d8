// Takes the README's pictures of the bots' games. `cargo xtask screenshots` runs this.

import { clicker, greedyUntil, openGame, saveAfter, withBrowser } from "../../benches/harness.mjs";

const PHONE = { width: 360, height: 740 };
const DESKTOP = { width: 1280, height: 760 };
const STILL = { animations: "disabled" };
const GAP = 16;

async function open(browser, name, viewport, script) {
  const [page, theme] = [await browser.newPage({ viewport }), `themes/${name}.toml`];
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1000);
  await openGame(page, theme, saveAfter(theme, script(theme).join("\n")));
  return page;
}

const atMinute = (minute) => (theme) => greedyUntil(theme, minute);

function halfWay(theme) {
  const script = clicker(["balance", theme, "--trace", "casual:1"]).split("\n");
  return script.slice(0, script.length / 2);
}

async function sideBySide(browser, pages, { width, height }, path) {
  const viewport = { width: pages.length * (width + GAP) - GAP, height };
  const sheet = await browser.newPage({ viewport });
  let html = `<body style="display: flex; gap: ${GAP}px; margin: 0">`;
  for (const page of pages) {
    const picture = (await page.screenshot(STILL)).toString("base64");
    html += `<img width="${width}" style="border-radius: 20px" src="data:image/png;base64,${picture}">`;
  }
  await sheet.setContent(html);
  await sheet.screenshot({ path, omitBackground: true });
}

await withBrowser(async (browser) => {
  const coffee = await open(browser, "coffee", DESKTOP, atMinute(14));
  await coffee.screenshot({ ...STILL, path: "docs/screenshots/coffee.png" });

  const phones = [await open(browser, "dusk", PHONE, halfWay)];
  for (const [name, minute] of Object.entries({ sushi: 35, space: 8, studio: 10 })) {
    phones.push(await open(browser, name, PHONE, atMinute(minute)));
  }
  await sideBySide(browser, phones, PHONE, "docs/screenshots/phones.png");

  const desktops = [];
  for (const [name, minute] of Object.entries({ village: 70, story: 5 })) {
    desktops.push(await open(browser, name, DESKTOP, atMinute(minute)));
  }
  await sideBySide(browser, desktops, { width: 960, height: 570 }, "docs/screenshots/layouts.png");
});
