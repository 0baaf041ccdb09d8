// Playwright drives only its own build of WebKit, so this speaks WebDriver to Debian's.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "./fixtures.ts";

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

class WebKit {
  constructor(address) {
    this.address = address;
  }

  async ask(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(this.address + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  async goto(url) {
    await this.ask("/url", { url: "about:blank" });
    await this.ask("/url", { url });
  }

  run(script, ...args) {
    return this.ask("/execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  find(selector) {
    return this.ask("/element", { using: "css selector", value: selector });
  }

  /** Has later commands go to the frame that is on show, or with `false` to the page. */
  async enterFrame(isWanted = true) {
    await this.ask("/frame", { id: null });
    if (isWanted) await this.ask("/frame", { id: await this.find("iframe:not([inert])") });
  }

  /** Tries until the element is there, and nothing covers it. */
  click(selector) {
    const click = async () =>
      this.ask(`/element/${Object.values(await this.find(selector))[0]}/click`, {});
    return expect(click).toPass({ timeout: 30_000 });
  }

  type(text) {
    const actions = [...text].flatMap((value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value })),
    );
    return this.ask("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  text(selector, { isInFrame = false } = {}) {
    const read = async () => {
      await this.enterFrame(isInFrame);
      return this.run((selector) => document.querySelector(selector)?.textContent, selector);
    };
    return expect.poll(() => read().catch(() => ""), { timeout: 60_000 });
  }

  notices() {
    return this.run(() =>
      [...document.querySelectorAll("[data-notice]:not([hidden])")].map((it) => it.dataset.notice),
    );
  }

  async screenshot() {
    return Buffer.from(await this.ask("/screenshot"), "base64");
  }
}

export async function inWebKit(use, desk) {
  const display = spawn(
    process.env.XVFB ?? "Xvfb",
    ["-displayfd", "1", "-screen", "0", "1280x1000x24"],
    { stdio: ["ignore", "pipe", "ignore"] },
  );
  const [number] = await once(display.stdout, "data");
  // All but loopback goes to a proxy that hangs up.
  const proxy = createServer((socket) => socket.destroy());
  const proxyAddress = `127.0.0.1:${await listening(proxy)}`;
  const spare = createServer();
  const port = await listening(spare);
  await once(spare.close(), "close");
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, HOME: desk.folder };
  const driver = spawn(process.env.WEBKIT_DRIVER, [`--port=${port}`], { env, stdio: "ignore" });
  const browser = new WebKit(`http://127.0.0.1:${port}`);
  try {
    await expect(() => browser.ask("/status")).toPass();
    const manual = {
      proxyType: "manual",
      httpProxy: proxyAddress,
      sslProxy: proxyAddress,
      noProxy: ["127.0.0.1"],
    };
    const { sessionId } = await browser.ask("/session", {
      capabilities: { alwaysMatch: { proxy: manual } },
    });
    browser.address += `/session/${sessionId}`;
    await browser.ask("/window/rect", { width: 1280, height: 950 });
    await use(browser, desk);
  } finally {
    await browser.ask("", undefined, "DELETE").catch(() => {});
    driver.kill();
    display.kill();
    proxy.close();
  }
}
