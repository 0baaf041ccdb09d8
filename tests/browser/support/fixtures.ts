import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";

export { expect };

export const START = new Date("2030-01-01T12:00:00Z").getTime();
export const HOUR = 3_600_000;

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
/** Forbids inline scripts and styles, so that any use of one is an error in the console. */
const POLICY =
  "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' https://fonts.googleapis.com";

export function clicker(args, input = "") {
  const options = { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 };
  return execFileSync(process.env.CLICKER, args, options);
}

/** What axe finds in a part of the page. Its clock must be running. */
export async function violations(page, part = "html") {
  await page.evaluate(axe.source);
  const found = await page.evaluate((part) => window.axe.run(part, { preload: false }), part);
  return found.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** The first part of a bot's game, so that most of a theme is on the page. */
export function midGame(theme, share = 0.8) {
  const script = clicker(["balance", theme, "--trace", "greedy:1"]).split("\n");
  return script.slice(0, script.length * share).join("\n");
}

/** Files of one test, and the games built from them. */
export class Desk {
  constructor(folder) {
    this.folder = folder;
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, text) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
    return this.path(name);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /** Builds under a sub-path, and gives the game's addresses. */
  build(theme, ...flags) {
    clicker(["build", theme, "--out", this.path("some/where"), ...flags]);
    const page = `some/where/${basename(theme, ".toml")}/index.html`;
    return { http: `${this.origin}/${page}`, file: pathToFileURL(this.path(page)).href };
  }

  /** The save that a script ends in. */
  play(theme, script, ...flags) {
    clicker(["play", theme, "--save", this.path("save.json"), ...flags], script);
    return this.read("save.json");
  }
}

/** A page with a game in it. Its clock moves only when a test moves it. */
export class Game {
  constructor(page, desk) {
    this.page = page;
    this.desk = desk;
  }

  /** A rate is the one that the game shows, and not its copy among the statistics. */
  at(name, value) {
    if (name === "rate") return this.page.locator(`[data-rate="${value}"]:not(dialog *)`);
    return this.page.locator(value === undefined ? `[data-${name}]` : `[data-${name}="${value}"]`);
  }

  async goto(url) {
    await this.page.goto(url);
    await this.page.waitForSelector("html[data-ready]");
  }

  /** Opens a theme, in the state that `script` leaves it in. */
  async open(theme, script) {
    this.url = this.desk.build(theme).http;
    if (script) {
      const save = this.desk.play(theme, script);
      await this.store(`${JSON.parse(save).game}-save`, save);
    }
    await this.goto(this.url);
  }

  /** The arguments of `open` for a theme that is written in the test. */
  theme(text, script) {
    return [this.desk.write("a.toml", text), script];
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  /** Opens all that a thing's row leaves out. */
  async details(id) {
    await this.at("explain", id).click();
    return this.at("dialog", "explain");
  }

  /** Expects words among those that can be seen in a part of the page. */
  says(part, words) {
    return expect(part).toContainText(words, { useInnerText: true });
  }

  /** Leaves the game, so that nothing saves over the entry. */
  async store(key, text) {
    await this.page.goto(`${this.desk.origin}/blank.html`);
    await this.page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, text]);
  }

  stored(key) {
    return this.page.evaluate((key) => localStorage.getItem(key), key);
  }

  /** All that is stored, read from another tab, which sets nothing off in this one. */
  async storage() {
    const tab = await this.page.context().newPage();
    await tab.goto(`${this.desk.origin}/blank.html`);
    const entries = await tab.evaluate(() => ({ ...localStorage }));
    await tab.close();
    return entries;
  }

  async inNewTab(url = this.url) {
    const other = new Game(await this.page.context().newPage(), this.desk);
    await other.goto(url);
    return other;
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** The file that a button downloads. */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFileSync(await download.path(), "utf8");
  }

  async reset() {
    await this.at("open", "reset").click();
    await this.at("reset").click();
  }

  reload() {
    return this.goto(this.page.url());
  }

  /** Closes the game and comes back `ms` later. */
  async leaveFor(ms) {
    const url = this.page.url();
    await this.page.goto("about:blank");
    await this.setClock(ms);
    await this.goto(url);
  }

  /** Moves the clock without running any timer. */
  async setClock(ms) {
    await this.page.clock.setSystemTime((await this.page.evaluate(() => Date.now())) + ms);
  }

  wait(ms) {
    return this.page.clock.runFor(ms);
  }

  click(times) {
    return this.at("click").evaluate((button, times) => {
      for (let done = 0; done < times; done++) button.click();
    }, times);
  }

  hide() {
    return this.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
  }
}

export const test = base.extend({
  /** Every request that is not to loopback ends here, answered with nothing. */
  outside: [
    async ({ context }, use) => {
      const requests = [];
      await context.route(
        (url) => url.protocol !== "file:" && url.hostname !== "127.0.0.1",
        (route) => {
          requests.push(route.request().url());
          return route.fulfill({ contentType: "text/css", body: "" });
        },
      );
      await use(requests);
    },
    { auto: true },
  ],

  /** A test fails on any error or warning that it leaves in this list. */
  complaints: [
    async ({ context }, use) => {
      const complaints = [];
      context.on("weberror", (error) => complaints.push(String(error.error())));
      context.on("console", (message) => {
        if (["error", "warning"].includes(message.type())) complaints.push(message.text());
      });
      await use(complaints);
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],

  desk: async ({ outside: _ }, use, info) => {
    const desk = new Desk(info.outputPath());
    desk.write("blank.html", '<link rel="icon" href="data:,">');
    const serve = (request, response) => {
      const file = desk.path(
        new URL(request.url, desk.origin).pathname.replace(/\/$/, "/index.html"),
      );
      if (desk.isOffline) return response.destroy();
      if (!existsSync(file)) {
        return response.writeHead(desk.missingStatus ?? 404, { "content-type": "text/html" }).end();
      }
      const type = TYPES[extname(file)] ?? "application/octet-stream";
      response.writeHead(200, {
        "content-type": type,
        "content-security-policy": POLICY,
        ...desk.headers,
      });
      response.end(readFileSync(file));
    };
    const servers = [createServer(serve), createServer(serve)];
    for (const server of servers)
      await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    [desk.origin, desk.otherOrigin] = servers.map(
      (server) => `http://127.0.0.1:${server.address().port}`,
    );
    await use(desk);
    for (const server of servers) server.close().closeAllConnections();
  },

  game: async ({ page, desk }, use) => {
    await page.clock.install({ time: START - HOUR });
    await page.clock.pauseAt(START);
    await use(new Game(page, desk));
  },
});
