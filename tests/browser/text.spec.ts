import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures.ts";

const LEMONADE = readFileSync("examples/lemonade.toml", "utf8");
const ODD = `</script></title><img src=x> "it's" {{ 7 * 7 }} {% if %} \\ &amp; ;}`;

test("an author's text stays text", async ({ game, page, desk, outside }) => {
  const odd = JSON.stringify(ODD);
  desk.write("base.toml", LEMONADE);
  desk.write(
    "a.svg",
    `<svg xmlns="http://www.w3.org/2000/svg" onload="top.ran = 1"><script>top.ran = 1</script></svg>`,
  );
  const theme = `extends = "base.toml"
    game = { title = ${odd}, description = ${odd}, author = ${odd} }
    look = { font = ${JSON.stringify('x";} body { display: none } </style>')}, backdrop = "a.svg" }
    click = { name = ${odd}, icon = "a.svg" }
    generators.stand = { name = ${odd}, description = ${odd}, tab = ${odd}, icon = '"<>' }
    milestones.first_hundred.message = ${odd}
    text.per_second = ${JSON.stringify(`{rate} ${ODD}`)}`;
  await game.open(desk.write("a.toml", theme), "click 99");
  await game.at("click").click();
  await game.wait(100);

  await expect(page).toHaveTitle(`99 Cups · ${ODD}`);
  for (const place of ["h1", ".row h2", ".row .quiet", ".rate", "[data-toast]", "footer"]) {
    await expect(page.locator(place).first()).toContainText(ODD);
  }
  await expect(page.getByRole("tab", { name: ODD })).toBeVisible();
  await expect(page.locator("body")).toHaveCSS("font-family", /display: none/);
  expect(await page.evaluate(() => [window.ran, document.images.length])).toEqual([undefined, 0]);
  await expect
    .poll(() => outside.map((url) => new URL(url).host))
    .toEqual(["fonts.googleapis.com"]);
});

test("a right-to-left language mirrors the page", async ({ game, page, desk }) => {
  await game.open(desk.write("a.toml", LEMONADE.replace("title =", 'language = "he"\ntitle =')));
  const left = async (part) => (await page.locator(part).first().boundingBox()).x;
  expect(await left(".stage")).toBeGreaterThan(await left(".shop"));
  expect(await left(".row h2")).toBeGreaterThan(await left("[data-buy]"));
});

test("a page of one's own is plain HTML", async ({ game, desk, page }) => {
  desk.write(
    "own/index.html",
    `<link rel="icon" href="data:,"><script src="main.js"></script><button data-click>Go</button>
     <button data-buy="stand"><b data-cost="stand"></b></button>
     <p><i data-amount="cups"></i> <i data-rate="cups"></i> <i data-owned="stand"></i></p>`,
  );
  await game.open(desk.write("a.toml", `${LEMONADE}[look]\ntemplates = "own"`));
  await game.click(13);
  await page.getByRole("button", { name: "10" }).click();
  await expect(page.locator("p")).toHaveText("3 0.1 1");
});
