import { expect, test } from "../support/editor.ts";

test.use({ view: "forms" });

test("Balance speaks in names and plain numbers, and offers new numbers for all", async ({
  editor,
  page,
}) => {
  test.slow();
  await editor.start();
  await editor.form("Truck");
  await editor.fill("Price", "2,600,000");
  await editor.tab("Balance");
  await expect(editor.at("balance-status")).toContainText("have played", { timeout: 30_000 });
  await expect(page.locator("[data-edit] del").first()).toHaveText("2,600,000");
  await expect(page.locator("#report code", { hasText: /^truck$/ })).toHaveCount(0);

  await page.getByRole("button", { name: /^New numbers for/ }).click();
  await expect(editor.at("tuning")).toContainText("The ending comes after", { timeout: 30_000 });
  await page.getByText(/^All \d+ changes$/).click();
  await expect(editor.at("tuning")).toContainText(/Truck: Price\s*2,600,000/);
  await expect(editor.at("tuning")).not.toContainText("lifetime");
});
