// Takes the README's pictures of the greedy bot's games. `cargo xtask screenshots` runs this.

import { greedyUntil, openGame, saveAfter, withBrowser } from "../../benches/harness.mjs";

const PHONE = { width: 360, height: 740 };

async function open(browser, name, viewport, minute) {
  const [page, theme] = [await browser.newPage({ viewport }), `themes/${name}.toml`];
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1000);
  await openGame(page, theme, saveAfter(theme, greedyUntil(theme, minute).join("\n")));
  return page;
}

/** Plays in the page itself, since the chart is of what the page has seen. */
async function statistics(browser) {
  const page = await open(browser, "coffee", PHONE, 0);
  const moves = greedyUntil("themes/coffee.toml", 25).map((line) => line.split(" "));
  const play = async (moves) => {
    const { core } = await window.Clicker.player;
    for (const [verb, word] of moves) {
      if (verb === "wait") core.elapse(Math.round(Number.parseFloat(word) * 1000));
      else if (verb === "click" || verb === "buy") core[verb](word);
    }
    core.takeNotices();
  };
  while (moves.length > 0) {
    await page.evaluate(play, moves.splice(0, 80));
    await page.clock.runFor(1000);
  }
  await page.getByRole("button", { name: "Statistics" }).click();
  return page;
}

await withBrowser(async (browser) => {
  const still = { animations: "disabled" };
  const desktop = await open(browser, "coffee", { width: 1280, height: 760 }, 14);
  await desktop.screenshot({ ...still, path: "docs/screenshots/coffee.png" });

  const pages = [];
  for (const [name, minute] of Object.entries({ sushi: 35, space: 8, studio: 10 })) {
    pages.push(await open(browser, name, PHONE, minute));
  }
  pages.push(await statistics(browser));
  const sheet = await browser.newPage({ viewport: { width: 4 * 376 - 16, height: PHONE.height } });
  let html = '<body style="display: flex; gap: 16px; margin: 0">';
  for (const page of pages) {
    const picture = (await page.screenshot(still)).toString("base64");
    html += `<img style="border-radius: 20px" src="data:image/png;base64,${picture}">`;
  }
  await sheet.setContent(html);
  await sheet.screenshot({ path: "docs/screenshots/phones.png", omitBackground: true });
});
