import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, node } from "../browser/harness/index.js";
import { html, inline, native, ready, serving } from "../browser/harness/pages.js";
import { RETRY } from "../browser/harness/scenarios.js";
import { TARBALL, test } from "./project.js";

const tool = (name) => resolve("node_modules/.bin", name);

test.beforeEach(({ project }) => {
  project.write({ "package.json": `{"type": "module"}`, "retry.yaml": RETRY });
  project.run("npm", "install", "--offline", "--no-audit", TARBALL);
});

test("in Node, every example runs as it does natively", ({ project }) => {
  const examples = readdirSync("www/examples").map((name) => resolve("www/examples", name));
  project.write({
    "run.js": `
      import { readFileSync } from "node:fs";
      import { load } from "hopscope";
      import "hopscope/element";
      for (const file of process.argv.slice(2)) {
        const run = await load(readFileSync(file, "utf8"), { history: false });
        console.log(JSON.stringify(run.runUntil("1m")));
        run.free();
      }`,
  });
  const reports = project.run("node", "run.js", ...examples).trim().split("\n").map((line) => JSON.parse(line));
  const withoutGoals = (file) => readFileSync(file, "utf8").replace(/^expect:\n( .*\n)*/m, "");
  expect(reports).toEqual(examples.map((file) => JSON.parse(native(["run", "-", "--json", "--until", "1m"], withoutGoals(file)))));
});

test("in TypeScript, events and errors are as the types say", ({ project }) => {
  project.write({
    "story.ts": `
      import { load, type SimulationEvent } from "hopscope";
      const run = await load(${JSON.stringify(RETRY)});
      const hops: SimulationEvent[] = [];
      for (let hop = run.step(); hop; hop = run.step()) hops.push(hop);
      // @ts-expect-error
      void run.report().ledger.misspelt;
      const refusal = await load("queues: [{nam: a}]").catch((error: Error) => error.message);
      console.log(JSON.stringify({ hops, logged: run.events().filter((event) => event.hop), refusal }));`,
  });
  project.run(tool("tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "story.ts");
  const { hops, logged, refusal } = JSON.parse(project.run("node", "story.js"));
  expect(hops).toEqual(logged);
  expect(hops.map((hop) => hop.type).join(" ")).toMatch(/^published enqueued delivered failed republished .* dead_lettered enqueued$/);
  expect(hops.at(-1)).toMatchObject({ node: "queue:pay.dead", time_ms: 5100, text: expect.stringContaining("in pay.dead") });
  expect(hops.at(-1).message.headers["x-death"][0]).toMatchObject({ queue: "pay", reason: "rejected" });
  expect(refusal).toMatch(/Line 1.*name/);
  expect(JSON.parse(readFileSync(project.path("node_modules/hopscope/scenario.schema.json"))).properties).toHaveProperty("queues");
});

for (const [way, engine, element] of [
  ["a bundler", "hopscope", "hopscope/element"],
  ["a script tag", "./node_modules/hopscope/index.js", "./node_modules/hopscope/element.js"],
]) {
  test(`the engine and the element work from ${way}`, async ({ page, project }) => {
    const script = `<script type="module">
      import { load } from "${engine}";
      import "${element}";
      load(${JSON.stringify(RETRY)}).then((run) => (document.title = run.runToEnd().digest));
    </script>`;
    project.write({ "index.html": html(inline(RETRY), script) });
    if (way === "a bundler") project.run(tool("vite"), "build", "--base", "./");
    await serving(project.path(way === "a bundler" ? "dist" : ""), async (site) => {
      await page.goto(site);
      await ready(page);
      await expect(node(page, "queue:pay")).toBeVisible();
      await expect(page).toHaveTitle(JSON.parse(native(["run", "-", "--json"], RETRY)).digest);
      await expect(page.getByRole("link")).toHaveCount(0);
    });
  });
}
