// What a game costs its player's browser.

import { generateTheme } from "./generate.mjs";
import {
  greedySave,
  median,
  meter,
  openGame,
  repeat,
  saveAfter,
  summary,
  timeAbsence,
  viewport,
  watch,
  withBrowser,
} from "./harness.mjs";

const COFFEE = "themes/coffee.toml";
const FRAMES = 300;

export function size() {
  return withBrowser(async (browser) => {
    const sent = Object.entries(await openGame(await browser.newPage(), COFFEE));
    const total = sent.reduce((sum, [, bytes]) => sum + bytes, 0);
    return [["all", total], ...sent].map(
      ([name, bytes]) => `${name} ${(bytes / 1000).toFixed(1)} kB`,
    );
  });
}

export function idle() {
  return withBrowser(async (browser) => {
    const page = await browser.newPage({ viewport });
    await openGame(page, COFFEE, greedySave(COFFEE, 30));
    const read = await meter(page);
    await page.waitForTimeout(3000);
    const shown = await watch(read, 20);
    // A headless page is never hidden, so it is only told that it is.
    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    const { layouts, styles } = await watch(read, 5);
    await page.close();

    const bare = await browser.newPage({ viewport });
    await bare.setContent("<h1>0</h1>");
    const count = (period) =>
      setInterval(() => document.querySelector("h1").firstChild.data++, period);
    await bare.evaluate(count, 20_000 / shown.layouts);
    const baseline = await watch(await meter(bare), 10);
    return [
      `${shown.busy.toFixed(1)}% of the main thread`,
      `hidden for 5 s: ${layouts} layouts, ${styles} style passes`,
      `a bare page that changes one number as often: ${baseline.busy.toFixed(1)}%`,
    ];
  });
}

/** Every timer of each hour runs, on a faked clock. */
export function growth() {
  return withBrowser(async (browser) => {
    const page = await browser.newPage({ viewport });
    await page.addInitScript(() => {
      const [timers, start] = [[], Date.now()];
      let passed = 0;
      Date.now = () => start + passed;
      window.setInterval = (call, period) => timers.push([call, period]);
      window.runMinutes = (minutes) => {
        for (const end = passed + minutes * 60_000; passed < end; ) {
          passed += 100;
          for (const [call, period] of timers) if (passed % period === 0) call();
        }
      };
    });
    await openGame(page, COFFEE, greedySave(COFFEE, 30));
    const read = await meter(page);
    const lines = [];
    for (let hour = 1; hour <= 8; hour++) {
      await page.evaluate(() => window.runMinutes(60));
      const { JSHeapUsedSize, Nodes } = await read({ collect: true });
      lines.push(
        `after hour ${hour}: heap ${(JSHeapUsedSize / 1000).toFixed(0)} kB, ${Nodes} nodes`,
      );
    }
    return lines;
  });
}

/** From the first look at the clock after a gap of four hours, in a page that has just loaded. */
export function catchup() {
  return withBrowser(async (browser) => {
    const lines = [];
    for (const name of ["coffee", "studio", "space", "sushi"]) {
      const [theme, times] = [`themes/${name}.toml`, []];
      for (const minute of [5, 15, 30, 40, 50]) {
        const save = greedySave(theme, minute);
        times.push(await timeAbsence(browser, theme, save));
      }
      lines.push(`${name} ${summary(times, "ms", 1)}`);
    }
    return lines;
  });
}

/** Twelve hours away from the middle of a fight, and of an activity. */
export function night() {
  return withBrowser(async (browser) => {
    const lines = [];
    for (const [name, minute] of Object.entries({ barrow: 55, fen: 35 })) {
      const theme = `examples/${name}.toml`;
      const save = greedySave(theme, minute);
      const times = [];
      while (times.length < 5) times.push(await timeAbsence(browser, theme, save, 12));
      lines.push(`${name} ${summary(times, "ms")}`);
    }
    return lines;
  });
}

async function scrollAndBuy(frames) {
  const [gaps, buttons] = [[], document.querySelectorAll("[data-buy^=g]")];
  for (let frame = 0, last = performance.now(); frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    gaps.push(performance.now() - last);
    last = performance.now();
    scrollTo(0, frame * 10);
    if (frame % 30 === 0) buttons[frame / 10].click();
  }
  return gaps.slice(1).sort((a, b) => a - b);
}

/** A page of 1,000 things beside one of 100, with ten of each generator owned. */
export function crowd() {
  const measure = async (browser, things, quantity) => {
    const [theme, page] = [generateTheme(things), await browser.newPage({ viewport })];
    const gifts = repeat(things * 0.4, (index) => `give g${index >> 2}_${index % 4} 10`);
    await openGame(page, theme, saveAfter(theme, gifts.join("\n")));
    await page.locator(`[data-quantity="${quantity}"]`).first().click();
    await page.waitForTimeout(2000);
    const read = await meter(page);
    const [{ busy }, before] = [await watch(read, 5), await read()];
    const gaps = await page.evaluate(scrollAndBuy, FRAMES);
    const work = (((await read()).TaskDuration - before.TaskDuration) * 1000) / FRAMES;
    const [own, middle, slow] = [work, median(gaps), gaps[FRAMES * 0.95]].map((ms) =>
      ms.toFixed(1),
    );
    await page.close();
    return `${things} things, buying ${quantity}: idle ${busy.toFixed(1)}%; ${own} ms of the main thread a frame; frames ${middle} ms apart, 95% within ${slow}`;
  };
  return withBrowser(async (browser) => [
    await measure(browser, 100, "1"),
    await measure(browser, 1000, "1"),
    await measure(browser, 1000, "max"),
  ]);
}
