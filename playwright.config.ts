import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/browser/support/setup.ts",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  timeout: 60_000,
  use: {
    viewport: { width: 1280, height: 800 },
    // `cargo xtask test` sets these.
    launchOptions: {
      executablePath: process.env.CHROMIUM_SHELL ?? process.env.CHROMIUM,
      args: ["--disable-quic"],
    },
  },
});
