// Games that share an id, and saves that come from elsewhere.

import { rmSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, HOUR, test } from "./support/fixtures.ts";

const theme = (title, things) =>
  `game = { id = "mine", title = "${title}" }\ncurrencies.gold.start = 46\n${things}`;
const PIT = "generators.pit = { cost = 10, earns = 0.001 }";

for (const [kind, other] of [
  ["another title", theme("Other", PIT.replace("10", "11"))],
  ["other things", theme("Mine", "generators.well = { cost = 1, earns = 1 }")],
  ["a far larger income", theme("Mine", PIT.replace("0.001", "1e6"))],
]) {
  test(`a game with the same id and ${kind} starts afresh, and offers the save`, async ({
    game,
    desk,
  }) => {
    await game.open(...game.theme(theme("Mine", PIT)));
    await game.at("buy", "pit").click();
    await game.page.goto("about:blank");
    await game.setClock(HOUR);
    const { http } = desk.build(desk.write("b.toml", other));
    await game.goto(http);
    await game.reload();
    await expect(game.at("amount", "gold")).toHaveText("46");
    await game.says(game.at("notice", "other-save"), "a save of Mine, with 36 Gold");

    await game.goto(game.url);
    await expect(game.at("amount", "gold")).toHaveText(/^39/);
    await expect(game.at("notice", "other-save")).toBeHidden();

    await game.goto(http);
    await game.press("Go on from that save");
    await game.reload();
    await expect(game.at("amount", "gold")).not.toHaveText("46");
    await expect(game.at("notice", "other-save")).toBeHidden();
  });
}

test("a new version goes on from the save, and keeps a copy from before", async ({ game }) => {
  await game.open(...game.theme(theme("Mine", PIT)));
  await game.at("buy", "pit").click();
  await game.open(...game.theme(theme("Mine", PIT.replace("0.001", "2"))));
  await expect(game.at("owned", "pit")).toHaveText("1");
  await game.at("open", "settings").click();
  await game.says(game.at("backups"), "before an update");
});

test("a game in another site's frame goes on in a tab of its own", async ({
  game,
  desk,
  page,
  context,
}) => {
  desk.headers = { "content-security-policy": "" };
  const { http } = desk.build(desk.write("a.toml", theme("Mine", PIT)));
  desk.write(
    "site.html",
    `<link rel="icon" href="data:,"><iframe src="${http}" width="960" height="720"></iframe>`,
  );
  await page.goto(`${desk.otherOrigin}/site.html`);
  const framed = page.frameLocator("iframe");
  await framed.locator('html[data-ready] [data-buy="pit"]').click();
  const [opened] = await Promise.all([
    context.waitForEvent("request"),
    framed.getByRole("button", { name: "Play in a tab of its own" }).click(),
  ]);
  expect(opened.url()).toContain(http);

  // Both origins here are one site, and so share their storage. This stands for a fresh one.
  const save = deflateSync(desk.play(desk.path("a.toml"), "buy pit\nwait 1min"));
  const carried = `${http.replace(desk.origin, desk.otherOrigin)}#save=${save.toString("base64url")}`;
  const own = await game.inNewTab(carried);
  await expect(own.at("owned", "pit")).toHaveText("1");
  expect(own.page.url()).not.toContain("#");
  await own.at("buy", "pit").click();
  await own.wait(2_000);
  await own.page.goto("about:blank");
  await own.goto(carried);
  await expect(own.at("owned", "pit")).toHaveText("2");
  await own.says(own.at("notice", "carried-save"), "more time played");
});

test("a game plays on a host that takes no wasm", async ({ game, desk, complaints }) => {
  const { http } = desk.build("examples/lemonade.toml");
  rmSync(desk.path("some/where/lemonade/core.wasm"));
  await game.goto(http);
  expect(complaints.splice(0)).toEqual([expect.stringContaining("404")]);
});
