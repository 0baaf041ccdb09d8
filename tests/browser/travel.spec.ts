import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures.ts";

const theme = (extra = "") =>
  `currencies.coins = {}\ngenerators.stall = { cost = 1, earns = 0.001 }\n[game]\nid = "t"\n${extra}`;
const FAR = "give coins 500\nbuy stall 3\nwait 100s";
const NEAR = "give coins 50\nbuy stall\nwait 20s";

async function linkOf(game, script) {
  await game.open(...game.theme(theme(), script));
  await game.press("Settings");
  await game.press("Move to another device");
  await expect(game.at("code")).toBeVisible();
  return game.at("sent").locator("input").inputValue();
}

async function becomeAnotherDevice(game, script) {
  await game.page.goto(`${game.desk.origin}/blank.html`);
  await game.page.evaluate(() => localStorage.clear());
  if (script) await game.store("t-save", game.desk.play(game.desk.path("a.toml"), script));
}

test("a link moves a game to a device that has come less far", async ({ game, page }) => {
  const link = await linkOf(game, FAR);
  for (const script of ["", NEAR]) {
    await becomeAnotherDevice(game, script);
    await game.goto(link);
    await expect(game.at("owned", "stall").first()).toHaveText("3");
    expect(page.url()).not.toContain("#");
  }
});

test("it asks before it replaces more purchases, however long it has been left running", async ({
  game,
}) => {
  const link = await linkOf(game, `${NEAR}\nwait 1h`);
  await becomeAnotherDevice(game, FAR);
  await game.goto(link);
  await expect(game.at("owned", "stall").first()).toHaveText("3");
  await game.press("Go on from that save");
  await expect(game.at("owned", "stall").first()).toHaveText("1");
});

test("a link that is cut short says so and changes nothing", async ({ game }) => {
  const link = await linkOf(game, FAR);
  await becomeAnotherDevice(game, NEAR);
  await game.goto(link.slice(0, -40));
  await expect(game.at("notice", "bad-link")).toBeVisible();
  await expect(game.at("owned", "stall").first()).toHaveText("1");
});

test("the link of this release opens", async ({ game }) => {
  await game.open(...game.theme(theme()));
  await becomeAnotherDevice(game);
  await game.goto(game.url + readFileSync("tests/stored/save-link-1.txt", "utf8").trim());
  await expect(game.at("owned", "stall").first()).toHaveText("3");
});

test("a returning player sees each version's changes once, and a new one none", async ({
  game,
}) => {
  const first = '{ version = "1", text = "Stalls." }';
  await game.open(...game.theme(theme(`changes = [${first}]`)));
  await expect(game.at("notice", "changes")).toBeHidden();
  await game.wait(5_000);
  await game.open(
    ...game.theme(theme(`changes = [${first}, { version = "2", text = "Awnings." }]`)),
  );
  await expect(game.at("change", "2")).toBeVisible();
  await expect(game.at("change", "1")).toBeHidden();
  await game.reload();
  await expect(game.at("notice", "changes")).toBeHidden();
});

/** A stand-in for the site, which is answered from here and never asked. */
async function frameIn(game, origin, extra, cloud) {
  const { page, desk } = game;
  desk.build(desk.write("a.toml", theme(extra)), "--inline");
  const script = `window.heard = []; window.cloud = ${JSON.stringify(cloud ?? null)};
    onmessage = ({ data, source }) => {
      heard.push(data.action);
      if (data.action === "save") cloud = data.data;
      const answer = cloud ? { error: false, content: cloud } : { error: true, message: "empty_slot" };
      const type = { load: "save_content", save: "saved" }[data.action];
      if (type) source.postMessage({ type, slot: data.slot, ...answer }, "*");
    };`;
  const answer = (body) => (route) => route.fulfill({ contentType: "text/html", body });
  await page.route("https://game.test/**", (route) => {
    const file = new URL(route.request().url()).pathname.slice(1) || "index.html";
    return route.fulfill({ path: desk.path(`some/where/a/${file}`) });
  });
  await page.route(
    `${origin}/`,
    answer(`<script>${script}</script><iframe src="https://game.test/"></iframe>`),
  );
  await page.goto(origin);
  const frame = page.frameLocator("iframe");
  await frame.locator("html[data-ready]").waitFor();
  return frame;
}

test("on galaxy.click a game goes on from the cloud, and keeps it up to date", async ({
  game,
  page,
}) => {
  const cloud = game.desk.play(game.desk.write("a.toml", theme()), FAR);
  const frame = await frameIn(game, "https://galaxy.click", 'cloud = "galaxy"', cloud);
  await expect(frame.locator('[data-owned="stall"]').first()).toHaveText("3");
  await frame.locator('[data-buy="stall"]').dispatchEvent("click");
  await game.wait(61_000);
  await expect.poll(() => page.evaluate(() => JSON.parse(window.cloud).purchases)).toBe(4);
});

test("a cloud save that cannot be opened is not written over", async ({ game, page }) => {
  await frameIn(game, "https://galaxy.click", 'cloud = "galaxy"', '{"format":99}');
  await game.wait(61_000);
  await expect.poll(() => page.evaluate(() => window.heard)).toEqual(["supports", "load", "load"]);
});

for (const [origin, extra] of [
  ["https://other.test", 'cloud = "galaxy"'],
  ["https://galaxy.click", ""],
]) {
  test(`nothing is sent to ${origin} with ${extra || "no cloud"}`, async ({ game, page }) => {
    await frameIn(game, origin, extra);
    await game.wait(61_000);
    expect(await page.evaluate(() => window.heard)).toEqual([]);
  });
}
