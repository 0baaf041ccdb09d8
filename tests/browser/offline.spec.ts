// Games built with `--pwa`.

import { readFileSync, rmSync } from "node:fs";
import { expect, Game, test } from "./support/fixtures.ts";

const LEMONADE = readFileSync("examples/lemonade.toml", "utf8");
/** A version whose page, stylesheet and rules each show which it is. */
const publish = (desk, version, flags = ["--pwa"]) => {
  const theme = LEMONADE.replace('"Lemonade"', `"V${version}"`).replace("= 10\n", `= ${version}\n`);
  return desk.build(
    desk.write("a.toml", `${theme}[look]\nbackground = "#00000${version}"`),
    ...flags,
  ).http;
};
async function expectVersion(game, version) {
  await expect(game.page.locator("h1")).toHaveText(`V${version}`);
  await expect(game.at("cost", "stand")).toHaveText(`${version}`);
  await expect(game.page.locator("body")).toHaveCSS("background-color", `rgb(0, 0, ${version})`);
}
async function install(page, desk, url) {
  const game = new Game(page, desk);
  await game.goto(url);
  await page.waitForFunction(async () => (await navigator.serviceWorker.ready).active);
  await game.reload();
  return game;
}
/** Has the browser look for a new worker, and gives the state that it ends in. */
const lookForUpdate = (page) =>
  page.evaluate(async () => {
    const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
    if (!installing) return waiting?.state;
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
  });

test("Chromium would install it", async ({ playwright, launchOptions, desk }) => {
  // Neither a private window nor the headless shell installs anything.
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  const context = await playwright.chromium.launchPersistentContext("", {
    ...launchOptions,
    executablePath: process.env.CHROMIUM,
    args,
  });
  const page = await context.newPage();
  const errors = async (...flags) => {
    await new Game(page, desk).goto(desk.build("themes/coffee.toml", ...flags).http);
    const session = await context.newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    return installabilityErrors.map((error) => error.errorId);
  };
  expect(await errors()).toContain("no-manifest");
  expect(await errors("--pwa")).toEqual([]);
  await context.close();
});

test("it plays with no network, beside another game", async ({ page, desk, complaints }) => {
  const url = publish(desk, 1);
  const game = await install(page, desk, url);
  await game.click(3);
  await install(page, desk, desk.build("examples/classic.toml", "--pwa", "--inline").http);
  desk.isOffline = true;
  await game.reload();
  await game.goto(url.replace("index.html", "?from=home"));
  await expectVersion(game, 1);
  await expect(game.at("amount", "cups")).toHaveText("3");
  // The browser logs each look for a new version that fails.
  await page.close();
  expect(complaints.splice(0).filter((text) => !text.includes("net::ERR_"))).toEqual([]);
});

for (const name of ["style.css", "index.html"]) {
  test(`a new version comes whole, and not with the old ${name}`, async ({ page, desk }) => {
    const game = await install(page, desk, publish(desk, 1));
    const path = `some/where/a/${name}`;
    const old = desk.read(path);
    publish(desk, 2);
    // As while an upload is half done.
    desk.write(path, old);
    expect(await lookForUpdate(page)).toBe("redundant");
    await game.reload();
    await expectVersion(game, 1);
    publish(desk, 2);
    await expect.poll(() => lookForUpdate(page)).toBe("installed");
  });
}

test("a new version waits until the player takes it", async ({ page, desk }) => {
  const game = await install(page, desk, publish(desk, 1));
  await game.click(3);
  await game.reload();
  publish(desk, 2);
  await expect.poll(() => lookForUpdate(page)).toBe("installed");
  const other = await game.inNewTab(page.url());
  await game.reload();
  await expectVersion(game, 1);
  await game.press("Update");
  await expectVersion(game, 2);
  await expect(other.at("notice", "other-tab")).toBeVisible();
  await expect(game.at("amount", "cups")).toHaveText("3");
  await expect.poll(() => page.evaluate(async () => (await caches.keys()).length)).toBe(1);
});

for (const status of [404, 403, 200, "the old worker"]) {
  test(`a game that is no longer built with --pwa lets go, given ${status}`, async ({
    page,
    desk,
    complaints,
  }) => {
    const game = await install(page, desk, publish(desk, 1));
    const worker = desk.read("some/where/a/sw.js");
    publish(desk, 2, []);
    if (Number(status)) desk.missingStatus = status;
    else desk.write("some/where/a/sw.js", worker);
    await expect(async () => {
      await game.reload();
      expect(await page.locator("h1").textContent()).toBe("V2");
    }).toPass();
    await page.close();
    expect(complaints.splice(0).filter((text) => !/40[34]|MIME type/.test(text))).toEqual([]);
  });
}

test("a host that refuses everything does not cost the offline copy", async ({
  page,
  desk,
  complaints,
}) => {
  const game = await install(page, desk, publish(desk, 1));
  rmSync(desk.path("some"), { recursive: true });
  desk.missingStatus = 403;
  // The game asks for an update only once it has decided to stay.
  await page.addInitScript(() => {
    ServiceWorkerRegistration.prototype.update = async () => Object.assign(self, { stays: true });
  });
  await game.reload();
  await page.waitForFunction(() => self.stays);
  await game.reload();
  await expectVersion(game, 1);
  await page.close();
  expect(complaints.splice(0).filter((text) => !text.includes("403"))).toEqual([]);
});
