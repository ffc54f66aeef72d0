import { defineConfig } from "@playwright/test";
import { chromium, firefox } from "./tests/browser/harness/browsers.js";
import { SITE } from "./tests/browser/harness/address.js";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.js",
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    baseURL: SITE,
    viewport: { width: 1440, height: 900 },
    locale: "en-US",
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    serviceWorkers: "block",
  },
  projects: [{ name: process.env.HOPSCOPE_BROWSER ?? "chromium", use: process.env.HOPSCOPE_BROWSER === "firefox" ? firefox() : chromium() }],
  webServer: { command: "node tests/browser/harness/server.js", url: SITE },
});
