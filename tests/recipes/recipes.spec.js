// Builds a small site with each recipe of docs/embedding.md, taking the files from that page.

import { cpSync, readFileSync } from "node:fs";
import { DIST } from "../../scripts/built.js";
import { expect, node } from "../browser/harness/index.js";
import { ready, serving } from "../browser/harness/pages.js";
import { RETRY } from "../browser/harness/scenarios.js";
import { TARBALL, test } from "../package/project.js";

const MANUAL = readFileSync("docs/embedding.md", "utf8");
const PAGE = `# Retries\n\n\`\`\`hopscope\n# hop-scope: start=2s\n${RETRY}\`\`\`\n`;

/** The code block that starts with a comment naming this file. */
function recipe(file) {
  const block = MANUAL.split(/^```\w*\n/m).find((text) => text.split("\n")[0].split(" ").includes(file));
  expect(block, `the manual's ${file}`).toBeDefined();
  return block;
}

async function expectDiagram(page, info) {
  await ready(page);
  await expect(node(page, "queue:pay")).toBeVisible();
  const events = () => page.locator("hop-scope").evaluate((element) => element.report().events);
  const before = await events();
  await page.getByRole("button", { name: "Step", exact: true }).click();
  expect(await events()).toBeGreaterThan(before);
  await page.screenshot({ path: info.outputPath("page.png") });
}

const expectDark = (page) => expect(page.locator("hop-scope .frame")).toHaveCSS("color-scheme", "dark");

test.setTimeout(900_000);

test("plain HTML", async ({ page, project }, info) => {
  project.write({ "index.html": `<!doctype html><link rel="icon" href="data:,">${recipe("index.html")}` });
  cpSync(DIST, project.path("hopscope"), { recursive: true });
  await serving(project.path(), async (site) => {
    await page.goto(site);
    await expectDiagram(page, info);
  });
});

test("mdBook", async ({ page, project }, info) => {
  project.write({
    "book.toml": recipe("book.toml"),
    "hopscope.js": recipe("hopscope.js"),
    "src/SUMMARY.md": "- [Retries](deep/retries.md)\n",
    "src/deep/retries.md": PAGE,
  });
  cpSync(DIST, project.path("src/hopscope"), { recursive: true });
  project.run("mdbook", "build");
  await serving(project.path("book"), async (site) => {
    await page.goto(`${site}deep/retries.html`);
    await expectDiagram(page, info);
    await page.getByRole("button", { name: "Change theme" }).click();
    await page.getByRole("menuitem", { name: "Navy" }).click();
    await expectDark(page);
  });
});

for (const theme of ["{name: mkdocs, highlightjs: false}", "{name: material, font: false, features: [navigation.instant]}"]) {
  test(`MkDocs with the theme ${theme}`, async ({ page, project }, info) => {
    project.run("python3", "-m", "venv", "python");
    project.run(project.path("python/bin/pip"), "install", "mkdocs==1.6.*", "mkdocs-material==9.*");
    cpSync(DIST, project.path("docs/hopscope"), { recursive: true });
    await serving(project.path("site"), async (site) => {
      const fences = theme.includes("material") ? recipe("superfences") : "";
      project.write({
        "mkdocs.yml": `site_name: Docs\nsite_url: ${site}\ntheme: ${theme}\n${recipe("mkdocs.yml")}${fences}`,
        "docs/index.md": "[Onwards](retries.md)",
        "docs/retries.md": PAGE,
      });
      project.run(project.path("python/bin/mkdocs"), "build");
      await page.goto(site);
      await page.getByRole("link", { name: "Onwards" }).click();
      await expectDiagram(page, info);
    });
  });
}

test("Docusaurus", async ({ page, project }, info) => {
  const site = `{ title: "Docs", url: "http://127.0.0.1", baseUrl: "/docs/", favicon: "hopscope.svg", ...recipe }`;
  project.write({
    "package.json": `{"private": true}`,
    "docusaurus.config.js": `${recipe("docusaurus.config.js").replace("export default", "const recipe =")}\nexport default ${site};`,
    "src/pages/index.md": "# Home",
    "docs/index.md": "[Onwards](retries.md)",
    "docs/retries.md": PAGE,
    "static/hopscope.svg": readFileSync("www/icon.svg"),
  });
  project.run("npm", "install", "@docusaurus/core@3", "@docusaurus/preset-classic@3", "react@19", "react-dom@19", TARBALL);
  project.run("npx", "docusaurus", "build");
  await serving(project.path("build"), async (site) => {
    await page.goto(`${site}docs/retries`);
    await expectDiagram(page, info);
    await page.goto(`${site}docs/`);
    for (let visit = 0; visit < 2; visit++) {
      await page.getByRole("link", { name: "Onwards" }).click();
      await expectDiagram(page, info);
      await page.goBack();
    }
    await page.goForward();
    await page.evaluate(() => (document.documentElement.dataset.theme = "dark"));
    await expectDark(page);
  });
});
