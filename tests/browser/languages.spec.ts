import { expect, test } from "./support/fixtures.ts";

test.describe("in a Spanish browser", () => {
  test.use({ locale: "es-AR" });

  test("a game starts in Spanish, and has one save in both languages", async ({ game, page }) => {
    await game.open("themes/coffee.toml", "give coffees 12459");
    await expect(page.locator("html")).toHaveAttribute("lang", "es");
    await expect(game.at("amount", "coffees")).toHaveText("12,4\u00a0mil");
    await page.locator('[data-buy="espresso_machine"]').click();
    await page.locator('[data-open="settings"]').click();
    const fetched = [];
    page.on("request", (request) => fetched.push(request.url()));
    await page.locator("[data-language]").selectOption({ label: "English" });
    await expect(page.locator("h1")).toHaveText("Coffee Empire");
    await expect(game.at("owned", "espresso_machine")).toHaveText("1");
    expect(fetched.join()).not.toContain("language-");
  });
});

test("a name agrees with a number as it changes", async ({ game, page }) => {
  const theme = `game = { id = "t", language = "pl" }
    currencies.ideas = { name = "Pomysły", forms = { one = "Pomysł", few = "Pomysły", many = "Pomysłów" } }
    actions.a.gives = "ideas + 1"`;
  await game.open(...game.theme(theme));
  for (const form of ["Pomysł", "Pomysły", "Pomysły", "Pomysły", "Pomysłów"]) {
    await page.locator("[data-click]").click();
    await expect(game.at("name", "ideas")).toHaveText(form);
  }
  await expect(game.at("shown", "a")).toContainText("6 Pomysłów");
});
