// Each fault that has cost some game's players their saves.

import { readFileSync, rmSync } from "node:fs";
import { expect, HOUR, test } from "./support/fixtures.ts";

const CLASSIC = "examples/classic.toml";
const LEMONADE = readFileSync("examples/lemonade.toml", "utf8");
/** Earns 8 coins a second, and holds none. */
const EARNING = "give coins 2000\nbuy g4";
const held = async (game) => {
  await game.hide();
  return JSON.parse(await game.stored("classic-save")).things.currencies.coins.amounts.held;
};

const DAMAGE = {
  "cut short": (save) => save.slice(0, -40),
  blank: () => "",
  nonsense: () => "\0\0<html>undefined",
  "JSON of another shape": () => '{"format":1,"things":[]}',
};
for (const [how, damage] of Object.entries(DAMAGE)) {
  test(`a save that is ${how} gives way to the newest backup, and is kept`, async ({ game }) => {
    await game.open(CLASSIC, "click 30");
    await game.at("buy", "g1").click();
    const damaged = damage(await game.stored("classic-save"));
    await game.store("classic-save", damaged);
    await game.goto(game.url);
    await expect(game.at("owned", "g1")).toHaveText("1");
    await expect(game.at("amount", "coins")).toHaveText("20");
    await expect(game.at("notice", "save-restored")).toBeVisible();

    await game.reload();
    await expect(game.at("notice", "save-restored")).toBeHidden();
    expect(await game.stored("classic-damaged")).toBe(damaged);
    await game.press("Settings");
    const button = game.at("dialog", "settings").getByText("Download the damaged save");
    if (damaged) expect(await game.download(button)).toBe(damaged);
    else await expect(button).toBeHidden();
  });
}

test("a damaged backup is passed over for an older one", async ({ game }) => {
  await game.open(CLASSIC, "click 30");
  await game.click(5);
  await game.hide();
  const latest = await game.stored("classic-backup.latest");
  await game.store("classic-save", "{");
  await game.store("classic-backup.latest", latest.slice(0, -9));
  await game.store("classic-backup.minutes0", "?");
  await game.goto(game.url);
  await expect(game.at("amount", "coins")).toHaveText("30");
});

test("with no backup, a damaged save is kept and a new game begins", async ({ game, desk }) => {
  await game.store("classic-save", '{"format":1,"ga');
  await game.goto(desk.build(CLASSIC).http);
  const notice = game.at("notice", "save-damaged");
  expect(await game.download(notice.getByText("Download"))).toBe('{"format":1,"ga');
  await expect(game.at("amount", "coins")).toHaveText("0");
});

const CORES = ["core.wasm", "core.wasm.js"];
const FAILURES = {
  "the core is missing": [
    "load-failed",
    (desk, file) => CORES.map((name) => rmSync(desk.path(file(name)))),
  ],
  "the core is cut short": [
    "load-failed",
    (desk, file) => CORES.map((name) => desk.write(file(name), "\0asm")),
  ],
  "the save is newer": ["save-newer", (_, __, game) => game.store("classic-save", '{"format":2}')],
};
for (const [what, [notice, spoil]] of Object.entries(FAILURES)) {
  test(`when ${what}, it says so and touches nothing`, async ({ game, desk, page, complaints }) => {
    await game.open(CLASSIC, "click 30");
    await page.goto("about:blank");
    await spoil(desk, (name) => `some/where/classic/${name}`, game);
    const before = await game.storage();
    await page.goto(game.url);
    await expect(game.at("notice", notice)).toContainText("untouched");
    await expect(game.at("notice", notice)).toBeVisible();
    const button = game.at("notice", notice).getByRole("button");
    expect(await game.download(button)).toBe(before["classic-save"]);
    await game.wait(60_000);
    await game.hide();
    await page.goto("about:blank");
    expect(await game.storage()).toEqual(before);
    complaints.length = 0;
  });
}

test("when the script never comes, the page says so", async ({ game, desk, page, complaints }) => {
  const { http } = desk.build(CLASSIC);
  rmSync(desk.path("some/where/classic/main.js"));
  await page.goto(http);
  await expect(page.getByText("slow to load")).toBeVisible({ timeout: 15_000 });
  await expect(game.at("click")).toBeHidden();
  complaints.length = 0;
});

/** Leaves no room for even one more character. */
function fillStorage() {
  let filler = "";
  for (let size = 1 << 23; size >= 1; size >>= 1) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
}

test("with storage full it plays, says so, offers export, and recovers", async ({
  game,
  desk,
  page,
}) => {
  await page.goto(`${desk.origin}/blank.html`);
  await page.evaluate(fillStorage);
  await game.goto(desk.build(CLASSIC).http);
  await game.click(12);
  await game.at("buy", "g1").click();
  const notice = game.at("notice", "cannot-save");
  const save = JSON.parse(await game.download(notice.getByText("Download", { exact: true })));
  expect(save.things.generators.g1.owned).toBe(1);

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();

  await page.evaluate(() => localStorage.removeItem("filler"));
  await game.wait(30_000);
  await expect(notice).toBeHidden();
  expect(JSON.parse(await game.stored("classic-save")).clicks).toBe(12);
});

test("a save that outgrows its room takes that of the backups", async ({ game, page }) => {
  await game.open(CLASSIC, "click 30");
  await page.evaluate(fillStorage);
  await game.at("buy", "g1").click();
  expect(JSON.parse(await game.stored("classic-save")).things.generators.g1.owned).toBe(1);
  await expect(game.at("notice", "cannot-save")).toBeHidden();
});

test("in a frame that may not store, it plays, says so and exports", async ({
  game,
  desk,
  page,
}) => {
  desk.build(CLASSIC, "--inline");
  const allowed = "allow-scripts allow-forms allow-downloads";
  desk.write(
    "host.html",
    `<link rel="icon" href="data:,"><iframe width="1000" height="760" sandbox="${allowed}" src="some/where/classic/index.html"></iframe>`,
  );
  await page.goto(`${desk.origin}/host.html`);
  const frame = page.frameLocator("iframe");
  await frame.locator("[data-click]").click({ clickCount: 3 });
  await expect(frame.locator("[data-amount]")).toHaveText("3");
  const button = frame.locator('[data-notice="cannot-save"] [data-export]');
  expect(JSON.parse(await game.download(button)).clicks).toBe(3);
});

test("of two tabs one plays, and the other offers to take over", async ({ game: older }) => {
  await older.open(CLASSIC, "click 30");
  const newer = await older.inNewTab();
  await newer.at("buy", "g1").click();
  await expect(older.at("notice", "other-tab")).toBeVisible();
  await older.click(5);
  await older.wait(60_000);

  await older.press("Play here");
  await expect(older.at("owned", "g1")).toHaveText("1");
  await expect(older.at("amount", "coins")).toHaveText("26");
  await expect(newer.at("notice", "other-tab")).toBeVisible();
});

test("a tab that slept through a takeover does not save over it", async ({ game: older, page }) => {
  await page.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await older.open(CLASSIC, "click 30");
  const newer = await older.inNewTab();
  await newer.at("buy", "g1").click();
  await newer.page.close();
  await older.hide();
  await older.wait(60_000);
  await page.goto("about:blank");
  expect(JSON.parse((await older.storage())["classic-save"]).things.generators.g1.owned).toBe(1);
});

test("moves survive a page that is killed with no event", async ({ game, page }) => {
  await page.addInitScript(() => {
    for (const name of ["beforeunload", "pagehide", "unload", "visibilitychange"]) {
      addEventListener(name, (event) => event.stopImmediatePropagation(), true);
    }
  });
  await game.open(CLASSIC, "click 30");
  await game.at("buy", "g1").click();
  await game.reload();
  await expect(game.at("owned", "g1")).toHaveText("1");
  await game.click(4);
  await game.wait(1000);
  await game.reload();
  await expect(game.at("amount", "coins")).toHaveText("24");
});

/** Classic, paying half while the player is away, so that a gap shows how it was counted. */
const halfAway = (desk) =>
  desk.write("classic.toml", `${readFileSync(CLASSIC, "utf8")}\n[offline]\nrate = 0.5`);

test("a throttled tab is paid in full, and once", async ({ game, desk, page }) => {
  await game.open(halfAway(desk), EARNING);
  await game.hide();
  for (let minute = 0; minute < 10; minute++) await page.clock.fastForward(60_000);
  await game.reload();
  await expect(game.at("notice", "welcome")).toBeHidden();
  expect(await held(game)).toBe(8 * 600);
});

test("a sleep of over five minutes is time away, and is paid once", async ({
  game,
  desk,
  page,
}) => {
  await game.open(halfAway(desk), EARNING);
  await page.clock.fastForward(300_000);
  await expect(game.at("notice", "welcome")).toBeHidden();
  await page.clock.fastForward(301_000);
  await expect(game.at("notice", "welcome")).toBeVisible();
  await game.reload();
  expect(await held(game)).toBe(8 * 300 + 4 * 301);
});

test("a purchase just after an absence does not raise its pay", async ({ game }) => {
  await game.open(CLASSIC, EARNING);
  await game.setClock(HOUR);
  await game.at("buy", "g5").dispatchEvent("click");
  await expect(game.at("owned", "g5")).toHaveText("1");
  expect(await held(game)).toBe(8 * 3600 - 10_000);
});

test("a clock that goes back loses nothing, and earning carries on", async ({ game }) => {
  await game.open(CLASSIC, EARNING);
  await game.wait(10_000);
  await game.setClock(-8 * HOUR);
  // The tenth of a second in which it jumps cannot be measured.
  await game.wait(10_100);
  await expect(game.at("amount", "coins")).toHaveText("160");
  await game.leaveFor(-8 * HOUR);
  await game.wait(10_000);
  expect(await held(game)).toBe(240);
});

test("holdings follow ids through the author's edits", async ({ game, desk }) => {
  const thing = (id, more = "") => `[generators.${id}]\ncost = 10\nearns = 1\n${more}\n`;
  const publish = async (...things) => {
    await game.goto(desk.build(desk.write("a.toml", LEMONADE + things.join(""))).http);
    return game.at("owned").evaluateAll((all) => all.map((e) => e.dataset.owned + e.textContent));
  };
  const first = desk.write("a.toml", LEMONADE + thing("a") + thing("b") + thing("c"));
  await game.open(first, "give a 1\ngive b 2\ngive c 3");
  expect(await publish(thing("fresh"), thing("z", 'was = "c"'), thing("a"))).toEqual([
    "stand0",
    "fresh0",
    "z3",
    "a1",
  ]);
  expect(await publish(thing("b"), thing("z"))).toEqual(["stand0", "b2", "z3"]);
});

test("resetting one game leaves another on its origin alone", async ({ game, desk }) => {
  // An id that begins with the other's, in case keys are matched by their start.
  const sibling = desk.write("b.toml", LEMONADE.replace("lemonade-stand", "classic-backup"));
  await game.open(sibling, "click 9");
  await game.open(CLASSIC, "click 30");
  const theirs = async () =>
    Object.entries(await game.storage()).filter(([key]) => key.startsWith("classic-backup-"));
  const before = (await theirs()).sort();
  await game.reset();
  await expect(game.at("amount", "coins")).toHaveText("0");
  expect((await theirs()).sort()).toEqual(before);
  await game.goto(desk.build(sibling).http);
  await expect(game.at("amount", "cups")).toHaveText("9");
});

test("a huge rate and a tick of no length store only numbers", async ({ game, desk }) => {
  const theme = `${LEMONADE.replace("earns = 0.1", 'earns = "1e308 ^ 1e308"')}[values]\nodd = "cups / time"`;
  await game.open(desk.write("a.toml", theme), "give stand 1e300\ngive cups 100");
  await game.at("buy", "stand").click();
  await game.click(2);
  await game.hide();
  await game.wait(2000);
  await game.reload();
  await expect(game.at("amount", "cups")).toHaveText(/^\d\.\d\de\d{10}$/);
  await expect(game.at("notice").filter({ visible: true })).toHaveCount(0);
  expect(Object.values(await game.storage()).join()).not.toMatch(
    /NaN|Infinity|\binf\b|null|undefined/,
  );
});
