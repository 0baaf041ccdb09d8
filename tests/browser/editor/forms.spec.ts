import { readFileSync } from "node:fs";
import { expect, test } from "../support/editor.ts";

test.use({ view: "forms" });

const HEAD = 'game = { id = "t" }\n[currencies.cups]\n';

test("a form's edit changes one value, keeps the notes, and is one step of Undo", async ({
  editor,
}) => {
  await editor.start();
  const before = await editor.text();
  await editor.form("Truck");
  await editor.fill("Price", "2 million");
  await expect.poll(() => editor.text()).toBe(before.replace("2_600", "2_000_000"));
  await editor.fill("How much", "1,000");
  await editor.has('unlock = "stand >= 1_000" # It appears when this is true.');
  await editor.press("Undo");
  await editor.press("Undo");
  await expect.poll(() => editor.text()).toBe(before);
  await editor.press("Redo");
  await expect(editor.page.getByRole("textbox", { name: "Price", exact: true })).toHaveValue(
    "2,000,000",
  );
});

test("an effect is a sentence, and a formula that is none stays as it is", async ({
  editor,
  page,
}) => {
  const odd = "cups.gain*=1+  bee/7";
  await editor.openFiles({
    "a.toml": `${HEAD}[generators.bee]\nname = "Worker Bee"\ncost = 1\nearns = 1\n[upgrades.smoke]\ncost = 5\neffect = [\n  "click.earns *= 2", # first\n  "${odd}",\n]`,
  });
  await editor.form("Smoke");
  await page.getByLabel("What it changes").selectOption({ label: "Worker Bee" });
  await editor.fill("How much", "50%");
  await editor.has(`  "bee.earns *= 1.5", # first\n  "${odd}",\n]`);
  await expect(page.getByLabel("In which way")).toHaveValue("% more");
  const formula = page.getByLabel("Effect 2, as a formula");
  await formula.fill("cups.gain *= work");
  await editor.press("bee Worker Bee");
  await formula.press("Enter");
  await editor.has('"cups.gain *= bee"');
});

test("an id follows its name, and gets `was` once the game is published", async ({ editor }) => {
  await editor.start();
  await editor.form("Lemon Tree");
  await editor.fill("Name", "Worker Bee");
  await editor.fill("Earns", "3");
  await editor.has('unlock = "worker_bee >= 1"');
  await editor.has("cost = 10\nearns = 3");
  expect(await editor.text()).not.toContain("was =");

  await editor.link();
  await editor.press("Copy the link");
  await editor.fill("Name", "Drone");
  await editor.has('was = "worker_bee"');
  await editor.form("Stand");
  await editor.press("Remove");
  await expect(editor.notice).toContainText("So is what these said of it: Truck");
  await expect(editor.at("losses-list")).toHaveText("Players lose what they have of: Stand.");
});

test("edits reach a series, one copy of it, and an extended file", async ({ editor, page }) => {
  await editor.openFiles({
    "a.toml": `extends = "b.toml"\n${HEAD}[upgrades.tier]\nsteps = [1, 2]\ncost = 9\neffect = "bee.earns *= 2"\n`,
    "b.toml": "[generators.bee]\ncost = 1 # cheap\nearns = 1\n",
  });
  await editor.form("Tier");
  await editor.fill("Price", "20");
  await page.getByText("A series of 2").click();
  await editor.press("Tier II");
  await editor.fill("Price", "30");
  await editor.has("cost = 20\n");
  await editor.has("[upgrades.tier_2]\ncost = 30");
  await editor.form("Bee");
  await editor.fill("Price", "4");
  await editor.press("Text");
  await page.getByLabel("The open file").selectOption("b.toml");
  await editor.has("cost = 4 # cheap");
});

test("things are added at a price, duplicated, dragged and pasted", async ({ editor, page }) => {
  await editor.start();
  await editor.press("Add generator");
  await expect(page.getByRole("textbox", { name: "Name" })).toBeFocused();
  await page.keyboard.type("Factory\n");
  await editor.has("[generators.factory]");
  const [, unlock, cost] = /generators.factory\][^[]*>= ([\d_]+)"\ncost = ([\d_]+)/
    .exec(await editor.text())
    .map((it) => Number(it.replaceAll("_", "")));
  expect(unlock).toBeLessThan(100_000);
  expect(cost).toBeGreaterThan(2_600);
  expect(cost).toBeLessThan(26_000);

  await editor.press("Duplicate");
  await editor.has('name = "Factory 2"');
  await editor.press("Back to the list");
  await page
    .getByRole("button", { name: "Move Truck" })
    .dragTo(page.getByRole("button", { name: "Move Lemon Tree" }));
  await expect.poll(() => editor.text()).toMatch(/generators.truck\].*generators.tree\]/s);
  await page.getByRole("button", { name: "Move Truck" }).press("ArrowDown");
  await expect.poll(() => editor.text()).toMatch(/generators.tree\].*generators.truck\]/s);

  await editor.press("Generators as a table");
  await page
    .getByLabel("Rows to add")
    .fill('Name;Price;Description\nStand;"1,500";\nShip;;Far away\n');
  await editor.press("Add the rows");
  await expect(page.getByLabel("Price of Stand")).toHaveValue("1,500");
  await expect(page.getByLabel("Description of Ship")).toHaveValue("Far away");
});

test("every key of the schema has a field, and looking changes nothing", async ({
  editor,
  page,
}) => {
  test.slow();
  const { properties } = JSON.parse(readFileSync("schema/theme.schema.json", "utf8"));
  await editor.start("The Long Dusk");
  const before = await editor.text();
  for (const section of ["currencies", "generators", "upgrades", "resets", "challenges"]) {
    await page
      .locator(".things section", {
        hasText: new RegExp(`^${section === "resets" ? "prestige" : section}`, "i"),
      })
      .locator(".thing")
      .first()
      .click();
    await page.locator(".form > .more summary").click();
    const keys = () =>
      page
        .locator(".form > .field, .form > .more > .field")
        .evaluateAll((all) => all.map((it) => it.dataset.key).sort());
    await expect
      .poll(keys)
      .toEqual(Object.keys(properties[section].additionalProperties.properties).sort());
    await editor.press("Back to the list");
  }
  expect(await editor.text()).toBe(before);
});

test("a thing that is pressed in the game opens, and gets a picture by a word", async ({
  editor,
  page,
}) => {
  await editor.start();
  await editor.game.locator('[data-shown="stand"]').first().click();
  await expect(page.locator(".form h2")).toHaveText("Stand");
  await editor.press("Change the picture");
  await page.getByLabel("Search by word").fill("bees");
  await editor.press("honeybee");
  await editor.has('misspelt sign."\nicon = "🐝"');

  await editor.press("Change the picture");
  await page
    .getByLabel("Upload")
    .setInputFiles({ name: "me.png", mimeType: "image/png", buffer: await page.screenshot() });
  await editor.press("Use this part");
  await editor.has('icon = "art/me.');
  await expect(page.locator(".form .chosen img")).toHaveJSProperty("naturalWidth", 256);
});

test("Balance gives the game a length, and takes advice, each in one step", async ({
  editor,
  page,
}) => {
  test.slow();
  await editor.start();
  const before = await editor.text();
  await editor.tab("Balance");
  await expect(editor.at("length")).toHaveValue("15 minutes");
  await editor.at("length").fill("10 min");
  await editor.press("Make it last this long");
  await expect(editor.at("tuning")).toContainText("The ending comes after", { timeout: 30_000 });
  await editor.has('["9min", "11min"]');
  await editor.at("undo").click();
  await expect.poll(() => editor.text()).toBe(before);

  await editor.form("Truck");
  await editor.fill("Price", "2,600,000");
  await page
    .getByRole("button", { name: "Make this change to Truck: price" })
    .click({ timeout: 30_000 });
  await expect.poll(() => editor.text()).not.toContain("2_600_000");
});

test("the manual is searched, and a form leads to its place", async ({ editor, page }) => {
  await editor.start();
  await editor.form("Truck");
  await editor.press("Manual");
  await expect(page.getByRole("heading", { name: "[generators.ID]" })).toBeInViewport();
  await page.getByLabel("Search the manual").fill("time away");
  await page.locator(".found").first().click();
  await expect(page.getByRole("heading", { name: "Time away" })).toBeInViewport();
});
