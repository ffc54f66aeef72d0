// What the page saves to disk.

import { mkdir, readFile, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { OTHER_PORT } from "./address.js";

/** Playwright is not told of Firefox's downloads from a blob, so they are looked for here. */
export const FIREFOX_DOWNLOADS = join(tmpdir(), `hopscope-downloads-${OTHER_PORT}`);

/**
 * Clicks, and gives the name and bytes of what that downloads.
 * @param {import("@playwright/test").Page} page
 * @param {import("@playwright/test").Locator} control
 */
export async function download(page, control) {
  if (page.context().browser()?.browserType().name() === "chromium") {
    const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
    return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
  }
  await rm(FIREFOX_DOWNLOADS, { recursive: true, force: true });
  await mkdir(FIREFOX_DOWNLOADS);
  await control.click();
  let name = "";
  await expect(async () => {
    const names = await readdir(FIREFOX_DOWNLOADS);
    expect(names).toEqual([expect.not.stringMatching(/\.part$/)]);
    [name] = names;
    expect((await stat(join(FIREFOX_DOWNLOADS, name))).size).toBeGreaterThan(0);
  }).toPass({ intervals: [50, 100], timeout: 30_000 });
  return { name, bytes: await readFile(join(FIREFOX_DOWNLOADS, name)) };
}
