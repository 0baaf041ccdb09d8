import { host } from "./support/editor.ts";
import { expect, test } from "./support/fixtures.ts";
import { inWebKit } from "./support/webkit.ts";

const IN_FRAME = { isInFrame: true };
const ENTER = "\uE007";

test.skip(!process.env.WEBKIT_DRIVER, "there is no WebDriver for WebKit");
test.slow();

test("a game plays through in WebKit", ({ desk }) => inWebKit(playThrough, desk));
test("a game is made and shared in WebKit", ({ desk }) => inWebKit(makeAndShare, desk));

async function playThrough(browser, desk) {
  const { http } = desk.build("themes/coffee.toml");
  await browser.goto(http);
  for (let click = 0; click < 10; click++) await browser.click("html[data-ready] [data-click]");
  await browser.text('[data-amount="coffees"]').toBe("10");
  await browser.click('[data-buy="espresso_machine"]');
  await browser.text('[data-rate="coffees"]').toBe("0.1");
  await browser.goto(http);
  await browser.text('[data-owned="espresso_machine"]').toBe("1");
  desk.write("webkit.png", await browser.screenshot());
  expect(await browser.notices()).not.toContain("brief-storage");

  desk.headers = { "content-security-policy": "" };
  desk.write("site.html", `<iframe src="${http}" width="960" height="720"></iframe>`);
  await browser.goto(`${desk.otherOrigin}/site.html`);
  await browser
    .text('html[data-ready] [data-notice="brief-storage"]:not([hidden])', IN_FRAME)
    .toContain("a tab of its own");
}

async function makeAndShare(browser, desk) {
  await browser.goto(host(desk));
  await browser.click("#start-now");
  await browser.text('html[data-ready] [data-cost="tree"]', IN_FRAME).toBe("10");
  expect(await browser.notices()).toEqual([]);
  await browser.enterFrame(false);
  await browser.click("#guide-skip");
  await browser.click("#guide-show");
  await browser.click('.form [data-key="cost"] input');
  await browser.run(() => document.activeElement.select());
  await browser.type(`12${ENTER}`);
  await browser.text('[data-cost="tree"]', IN_FRAME).toBe("12");
  await browser.text("#short-lived:not([hidden])").toContain("seven days");
  await browser.click("#balance-tab");
  await browser.text("#balance-status").toBe("The bots have played this version.");
  desk.write("webkit.png", await browser.screenshot());
  await browser.click("#publish-tab");
  await browser.text("#link-note").toContain("characters");

  await browser.goto(await browser.run(() => document.querySelector("#link").value));
  await browser.text('html[data-ready] [data-cost="tree"]', IN_FRAME).toBe("12");
  expect(await browser.notices()).toEqual([]);
  await browser.enterFrame(false);
  // A download would open the system's dialog, which no test can press.
  await browser.run(() => {
    HTMLAnchorElement.prototype.click = function () {
      document.title = this.download;
    };
  });
  await browser.enterFrame();
  await browser.click('[data-open="settings"]');
  await browser.click('dialog [data-export="file"]');
  await browser.text("title").toMatch(/my-game-.*\.json/);
}
