// Takes the README's pictures of the bots' games. `cargo xtask screenshots` runs this.

import {
  clicker,
  greedyUntil,
  openGame,
  saveAfter,
  serve,
  withBrowser,
} from "../../benches/harness.mjs";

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

/** Coffee Empire, a quarter of an hour in, beside its first generators. */
async function editor(browser) {
  const page = await browser.newPage({ viewport: { width: 1560, height: 820 } });
  await page.goto((await serve("dist/editor")).url);
  await page.getByRole("button", { name: "Coffee Empire" }).click();
  await page.getByRole("button", { name: "Close the steps" }).click();
  const game = page.frameLocator("iframe:not([inert])");
  await game.getByText("Tools").click();
  await game.getByRole("spinbutton", { name: "Minute" }).fill("14");
  await game.getByRole("button", { name: "Jump to the minute" }).click();
  await game.getByText("This is greedy's game").waitFor();
  await game.getByText("Tools").click();
  await page.locator(".thing", { hasText: "Barista" }).first().click();
  await page.waitForTimeout(1000);
  return page;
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
  await (await editor(browser)).screenshot({ ...STILL, path: "docs/screenshots/editor.png" });

  const phones = [await open(browser, "dusk", PHONE, halfWay)];
  for (const [name, minute] of Object.entries({ barrow: 25, sushi: 35, studio: 10 })) {
    phones.push(await open(browser, name, PHONE, atMinute(minute)));
  }
  await sideBySide(browser, phones, PHONE, "docs/screenshots/phones.png");

  const desktops = [
    await open(browser, "fen", DESKTOP, halfWay),
    await open(browser, "story", DESKTOP, atMinute(5)),
  ];
  await sideBySide(browser, desktops, { width: 960, height: 570 }, "docs/screenshots/layouts.png");
});
