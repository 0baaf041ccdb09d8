// How large the editor is, and how soon it answers a pause in typing.

import { serve, summary, withBrowser } from "./harness.mjs";

const EDITS = 15;
const KEY_MS = 120;

async function open(browser, card) {
  const { url, sent } = await serve("dist/editor");
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  await page.goto(url);
  await page.getByRole("button", { name: card }).click();
  await page.waitForFunction(() => performance.getEntriesByName("game").length > 0);
  const bytes = Object.values(sent).reduce((sum, size) => sum + size);
  await page.locator(".thing").first().waitFor();
  return {
    page,
    bytes,
    ms: await page.evaluate(() => performance.getEntriesByName("game")[0].startTime),
  };
}

function between(page, from, to) {
  const delay = ([from, to]) =>
    performance.getEntriesByName(to).length > 0 && performance.measure("", from, to).duration;
  return page
    .waitForFunction(delay, [from, to], { polling: 200, timeout: 120_000 })
    .then((it) => it.jsonValue());
}

/** From each new price in a form until the game has it. */
async function timeForm(page) {
  const times = [];
  await page
    .locator(".things section", { hasText: /^Generators/ })
    .locator(".thing")
    .first()
    .click();
  for (let turn = 0; turn < EDITS; turn++) {
    await page.waitForTimeout(1000);
    await page.evaluate(() => performance.clearMarks());
    await page.getByRole("textbox", { name: "Price", exact: true }).fill(String(30 + turn));
    await page.keyboard.press("Enter");
    times.push(await between(page, "form-edit", "game"));
  }
  return `a form's edit ${summary(times, "ms")}`;
}

async function timePacing(page) {
  await page.getByRole("tab", { name: "Balance" }).click();
  await page.locator("#length").fill("1 hour");
  await page.getByRole("button", { name: "Make it last this long" }).click();
  return `paced to an hour in ${(await between(page, "pace", "paced")).toFixed(0)} ms`;
}

/** Selects the first number after `cost = `. */
function selectPrice(content) {
  const { view } = content.cmTile;
  const found = /(?<=\ncost = )\d+/.exec(view.state.doc.toString());
  const selection = { anchor: found.index, head: found.index + found[0].length };
  view.dispatch({ selection, scrollIntoView: true });
  view.focus();
}

/** The time from the pause after each new price until each of the editor's `marks` is first set. */
async function timeEdits(page, marks) {
  const times = marks.map(() => []);
  for (let turn = 0; turn < EDITS; turn++) {
    await page.waitForTimeout(1000);
    await page.locator(".cm-content").evaluate(selectPrice);
    await page.evaluate(() => performance.clearMarks());
    await page.keyboard.insertText(String(11 + turn));
    const delays = (marks) => {
      const at = (name) => performance.getEntriesByName(name)[0]?.startTime;
      return marks.every(at) && marks.map((name) => at(name) - at("pause"));
    };
    const measured = await (
      await page.waitForFunction(delays, marks, { polling: 200 })
    ).jsonValue();
    for (const [place, ms] of measured.entries()) times[place].push(ms);
  }
  return marks.map((name, place) => `${name} ${summary(times[place], "ms")}`);
}

/** From each key until the frame after it, in bursts with a pause between. */
async function timeKeys(page) {
  await page.locator(".cm-content").evaluate((content) => {
    content.focus();
    window.lags = [];
    const note = (since) => setTimeout(() => window.lags.push(performance.now() - since));
    content.onkeydown = ({ timeStamp }) => requestAnimationFrame(() => note(timeStamp));
  });
  await page.keyboard.press("End");
  for (const word of " # the quick brown fox jumps over the lazy dog".split(/(?= )/)) {
    await page.keyboard.type(word, { delay: KEY_MS });
    await page.waitForTimeout(300);
  }
  return `a key ${summary(await page.evaluate(() => window.lags), "ms")}`;
}

export function editor() {
  return withBrowser(async (browser) => {
    const lines = [];
    const coffee = await open(browser, "Coffee Empire");
    lines.push(
      `${(coffee.bytes / 1e6).toFixed(2)} MB and ${coffee.ms.toFixed(0)} ms before Coffee Empire plays`,
    );
    lines.push(await timeForm(coffee.page));
    await coffee.page.getByRole("button", { name: "Text", exact: true }).click();
    lines.push(...(await timeEdits(coffee.page, ["problems", "game"])));
    await coffee.page.getByRole("tab", { name: "Balance" }).click();
    await coffee.page.waitForFunction(() => performance.getEntriesByName("report").length > 0);
    lines.push(...(await timeEdits(coffee.page, ["curves", "report"])));
    lines.push(await timePacing(coffee.page));
    await coffee.page.close();

    const { page } = await open(browser, "The Long Dusk");
    const list = await between(page, "form-language", "form");
    await page.getByRole("button", { name: "Text", exact: true }).click();
    lines.push(
      `The Long Dusk: its list in ${list.toFixed(0)} ms`,
      ...(await timeEdits(page, ["problems", "game"])),
      await timeKeys(page),
    );
    await page.getByRole("tab", { name: "Balance" }).click();
    lines.push(`while the bots play, ${await timeKeys(page)}`);
    return lines;
  });
}
