import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST } from "../../scripts/built.js";
import { expect, node, test } from "./harness/index.js";
import { serving } from "./harness/pages.js";
import { RETRY } from "./harness/scenarios.js";

test.use({ serviceWorkers: "allow" });

test("after one visit the site needs no server, and a new release replaces it but not the work", async ({ page, problems }, info) => {
  expect(existsSync(join(DIST, "offline.js")), "only `./hopscope build` makes the worker").toBe(true);
  const folder = info.outputPath("site");
  cpSync(DIST, folder, { recursive: true });
  const rewrite = (file, from, to) => writeFileSync(join(folder, file), readFileSync(join(folder, file), "utf8").replace(from, to));
  const stored = () => page.evaluate(() => caches.keys());
  const visit = async (site) => {
    await page.goto("about:blank");
    await page.goto(site);
    await page.waitForFunction(() => window.hopscope);
  };

  await serving(folder, async (site, stop) => {
    await visit(site);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.getByRole("button", { name: "Import" }).click();
    await page.getByRole("dialog").getByRole("textbox").fill(RETRY);
    await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("Payment retries");
    await stop();
    await visit(site);
    await expect(node(page, "queue:pay.5s")).toBeVisible();
    expect(await page.evaluate(async () => (await fetch("lessons/path.yaml")).text())).toBe(readFileSync("www/lessons/path.yaml", "utf8"));
  });

  rewrite("index.html", "<title>", `<meta name="release" content="next"><title>`);
  rewrite("offline.js", /RELEASE = ".*"/, `RELEASE = "next"`);
  await serving(folder, async (site, stop) => {
    await visit(site);
    await expect(page.locator("meta[name=release]")).toHaveCount(1);
    await expect.poll(stored).toEqual([`hopscope ${site} next`]);
    await stop();
    await visit(site);
    await expect(page.locator("meta[name=release]")).toHaveCount(1);
    await expect(node(page, "queue:pay.5s")).toBeVisible();
  });
  // The browser's own look for a newer worker fails while the server is away.
  problems.splice(0, Infinity, ...problems.filter((problem) => !/fetching the script/.test(problem)));
});
