// A theme may override all of the templates that a release's `eject` wrote, or any single one.

import { readdirSync, readFileSync } from "node:fs";
import { expect, HOUR, test } from "./support/fixtures.ts";

const TEMPLATES = "tests/fixtures/release-0.1/templates";
const NAMES = readdirSync(TEMPLATES);
const fixture = (name) => readFileSync(`tests/fixtures/format-1/${name}`, "utf8");

// Drawing each frame would be a sixth of these tests' time.
test.use({ reducedMotion: "reduce" });

for (const names of [NAMES, ...NAMES.map((name) => [name])]) {
  const title = names.length > 1 ? "every template" : names[0];
  test(`a game plays with ${title} of release 0.1`, async ({ game, desk, page }) => {
    for (const name of names) desk.write(`own/${name}`, readFileSync(`${TEMPLATES}/${name}`));
    desk.write("base.toml", fixture("theme.toml"));
    const theme = desk.write("a.toml", "extends = 'base.toml'\nlook.templates = 'own'");
    desk.build(theme, "--pwa", "--inline");
    await game.open(theme, "give coins 3000\ngive fish 50");

    await game.at("click").click();
    await expect(game.at("amount", "fish").first()).toHaveText("51");
    await game.at("buy", "boat").click();
    await expect(game.at("owned", "boat").first()).toHaveText("1");
    await game.at("tab", "upgrades").click();
    await game.at("buy", "nets").click();
    await expect(game.at("rate", "fish").first()).toHaveText("3");
    await game.at("tab", "actions").click();
    await game.at("use", "dive").click();
    await expect(game.at("use", "dive")).toHaveAttribute("aria-disabled", "true");

    await game.leaveFor(HOUR);
    await expect(game.at("notice", "welcome")).toBeVisible();
    await expect(game.at("amount", "fish").first()).toHaveText("500");
    await game.at("tab", "prestige").click();
    await game.at("open", "reset-voyage").click();
    await game.at("use", "voyage").click();
    await expect(game.at("amount", "pearls").first()).toHaveText("1");
    await game.at("open", "settings").click();
    await expect(page.getByRole("button", { name: /^Restore/ }).first()).toBeVisible();
  });
}

for (const name of ["dusk", "village", "story"]) {
  test(`${name} of release 0.2 plays on from its save, in that release's templates`, async ({
    game,
    desk,
  }) => {
    const frozen = (path) => readFileSync(`tests/fixtures/release-0.2/${path}`, "utf8");
    for (const file of readdirSync("tests/fixtures/release-0.2/templates")) {
      desk.write(`own/${file}`, frozen(`templates/${file}`));
    }
    desk.write("base.toml", frozen(`${name}.toml`));
    const theme = desk.write("a.toml", "extends = 'base.toml'\nlook.templates = 'own'");
    const { game: id, clicks } = JSON.parse(frozen(`${name}.json`));
    await game.store(`${id}-save`, frozen(`${name}.json`));
    await game.goto(desk.build(theme).http);

    await game.at("click").click();
    await game.hide();
    expect(JSON.parse(await game.stored(`${id}-save`)).clicks).toBe(clicks + 1);
  });
}
