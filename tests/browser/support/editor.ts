import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { strToU8, zipSync } from "fflate";
import { test as base, expect } from "./fixtures.ts";

export { expect };

const SITE = resolve("dist/editor");

/** Serves the site as a plain host would, under a path, and gives its address. */
export function host(desk) {
  if (!existsSync(SITE)) throw new Error("run `cargo xtask editor` first");
  symlinkSync(SITE, desk.write("some/where/.keep", "").replace(".keep", "editor"));
  desk.headers = { "content-security-policy": "" };
  return `${desk.origin}/some/where/editor/`;
}

export function zipOf(files) {
  const entries = Object.entries(files).map(([path, body]) => [
    path,
    typeof body === "string" ? strToU8(body) : body,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries)));
}

/** The editor in one tab. */
export class Editor {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.source = page.locator(".cm-content");
    this.game = page.frameLocator("iframe:not([inert]):visible");
    this.notice = page.locator("#notice");
  }

  at(id) {
    return this.page.locator(`#${id}`);
  }

  press(name, exact = true) {
    return this.page.getByRole("button", { name, exact }).click();
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  async start(card = "Start with a small game") {
    await this.page.goto(this.url);
    await this.press(card, false);
    await this.playing();
  }

  playing() {
    return expect(this.game.locator("html[data-ready]")).toBeAttached({ timeout: 30_000 });
  }

  async choose(buffer, name = "a.zip") {
    await this.at("file-input").setInputFiles({ name, mimeType: "application/zip", buffer });
  }

  async openFiles(files) {
    await this.page.goto(this.url);
    await this.choose(zipOf(files));
  }

  /** All of the open file, of which the page draws only a part. */
  text() {
    return this.source.evaluate((content) => content.cmTile.view.state.doc.toString());
  }

  /** Selects the first `text`, or with `isCursor` puts the cursor after it. */
  select(text, isCursor = false) {
    const select = (content, [text, isCursor]) => {
      const { view } = content.cmTile;
      const from = view.state.doc.toString().indexOf(text);
      if (from < 0) throw new Error(`no ${text}`);
      const head = from + text.length;
      view.dispatch({ selection: { anchor: isCursor ? head : from, head }, scrollIntoView: true });
      view.focus();
    };
    return this.source.evaluate(select, [text, isCursor]);
  }

  async replace(old, text) {
    await this.select(old);
    await this.page.keyboard.insertText(text);
  }

  has(text) {
    return expect.poll(() => this.text()).toContain(text);
  }

  /** Opens a thing's form, or one of the settings. */
  async form(name) {
    const back = this.page.getByRole("button", { name: "Back to the list" });
    if (await back.isVisible()) await back.click();
    await this.at("forms")
      .locator(".thing, .settings button")
      .filter({ hasText: name })
      .first()
      .click();
  }

  async fill(label, text) {
    const input = this.at("forms").getByRole("textbox", { name: label, exact: true });
    await input.fill(text);
    await input.blur();
  }

  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await file.path());
  }

  async link() {
    await this.tab("Publish");
    await expect(this.at("link-row")).not.toHaveAttribute("inert");
    await expect(this.at("link")).toHaveValue(/#game=2\./);
    return this.at("link").inputValue();
  }

  async inNewTab(url = this.page.url()) {
    const other = new Editor(await this.page.context().newPage(), this.url);
    await other.page.goto(url);
    return other;
  }
}

export const test = base.extend({
  /** The view that the visitor last chose. A new one gets forms. */
  view: ["text", { option: true }],
  editor: async ({ page, desk, view }, use) => {
    const remember = () =>
      window === top &&
      location.origin !== "null" &&
      localStorage.setItem("clicker-editor-view", "text");
    if (view === "text") await page.context().addInitScript(remember);
    await use(new Editor(page, host(desk)));
  },
});
