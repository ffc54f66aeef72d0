// Playwright's options for the browsers that are installed on this machine.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { FIREFOX_DOWNLOADS } from "./downloads.js";

/**
 * @param {string} variable names the program outright
 * @param {string[]} names are otherwise looked for on PATH
 */
function locate(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? candidates.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on PATH; install it or set ${variable}`);
  return found;
}

export function chromium() {
  return {
    browserName: /** @type {const} */ ("chromium"),
    launchOptions: {
      executablePath: locate("HOPSCOPE_CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    },
  };
}

/** A stock Firefox, driven over WebDriver BiDi. */
export function firefox() {
  return {
    browserName: /** @type {const} */ ("firefox"),
    channel: "moz-firefox",
    launchOptions: {
      executablePath: locate("HOPSCOPE_FIREFOX", ["firefox", "firefox-esr"]),
      downloadsPath: FIREFOX_DOWNLOADS,
      // On a busy machine its smooth scrolling stops short in a very long list.
      firefoxUserPrefs: { "general.smoothScroll": false },
      // Presenting fills the screen, which must not be smaller than the tests' window.
      env: { ...process.env, MOZ_HEADLESS_WIDTH: "1440", MOZ_HEADLESS_HEIGHT: "900" },
    },
  };
}
