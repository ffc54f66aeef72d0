import { SITE } from "./harness/address.js";
import { expect, expectAccessible, node, report } from "./harness/index.js";
import { html, inline, native, ready, SCRIPT, test } from "./harness/pages.js";
import { ENDLESS, HOSTILE, MARKUP, RETRY } from "./harness/scenarios.js";

const reportOf = (diagram) => diagram.evaluate((element) => element.report());
const clockOf = async (diagram) => (await reportOf(diagram)).time_ms;
const press = (diagram, name) => diagram.getByRole("button", { name, exact: true }).click();
const frames = (page, count) =>
  page.evaluate(async (count) => {
    while (count--) await new Promise(requestAnimationFrame);
  }, count);

test("a reader steps, goes back, plays, resets and opens the playground", async ({ page, host }) => {
  const listen = `<script>addEventListener("ready", (event) => (window.first = event.target.report()))</script>`;
  await page.goto(await host({ "index.html": html(`<hop-scope src="retry.yaml" speed="20"></hop-scope>`, listen + SCRIPT), "retry.yaml": RETRY }));
  await ready(page);
  expect(await page.evaluate(() => window.first.ledger.published)).toBe(0);
  const diagram = page.locator("hop-scope");
  await expect(node(diagram, "queue:pay.5s")).toBeVisible();

  await press(diagram, "Step");
  await expect(diagram.locator(".narration")).toContainText("checkout publishes #1");
  await expect(diagram.getByRole("group", { name: "Ledger" })).toContainText("1 published");
  await press(diagram, "Step");
  await expect(diagram.locator(".narration")).toContainText("orders routes #1");
  await press(diagram, "Step back");
  await expect(diagram.locator(".narration")).toContainText("checkout publishes #1");
  await expectAccessible(page);

  await press(diagram, "Play");
  await expect(diagram.getByRole("button", { name: "Play again" })).toBeVisible({ timeout: 60_000 });
  const end = await reportOf(diagram);
  expect(end).toEqual(JSON.parse(native(["run", "-", "--json"], RETRY)));
  expect(end.queues["pay.dead"].ready).toBe(1);

  const toPlayground = diagram.getByRole("link", { name: "Open in playground" });
  await toPlayground.hover();
  const link = await toPlayground.getAttribute("href");
  await press(diagram, "Reset");
  await expect(diagram.getByRole("group", { name: "Ledger" })).toContainText("0 published");
  await page.goto(link);
  await page.waitForFunction(() => window.hopscope);
  expect(await report(page)).toEqual(end);
});

test("attributes choose the start, language, controls, failures and looping", async ({ page, host }) => {
  const body = [
    inline(RETRY, `id="loop" autoplay loop mode="flow" speed="10" controls="none"`),
    inline(RETRY, `id="late" start="2s" lang="ko" controls="step narration"`),
    inline(RETRY, `id="breakable" failures start="10"`),
  ];
  await page.goto(await host({ "index.html": html(body.join("")) }));
  await ready(page, 3);
  const [loop, late, breakable] = ["#loop", "#late", "#breakable"].map((id) => page.locator(id));

  await expect(loop.getByRole("button")).toHaveCount(0);
  await expect.poll(() => clockOf(loop), { intervals: [50] }).toBeGreaterThan(5000);
  await expect.poll(() => clockOf(loop), { intervals: [50] }).toBeLessThan(5000);

  expect(await clockOf(late)).toBe(2000);
  await expect(late.getByRole("button")).toHaveAccessibleName("한 단계");
  await expect(late.locator(".narration")).toContainText("니다");
  await late.evaluate((element) => (element.lang = "en"));
  await expect(late.getByRole("button")).toHaveAccessibleName("Step");
  expect(await clockOf(late)).toBe(2000);

  await press(breakable, "Crash");
  await expect(breakable.locator(".tag", { hasText: "crashed" })).toBeVisible();
  await press(breakable, "Restart");
  await breakable.getByRole("combobox").selectOption("the broker");
  await press(breakable, "Restart");
  const done = await breakable.evaluate((element) => element.scenario().actions.map((action) => action.do));
  expect(done).toEqual(["crash", "restart", "restart_broker"]);
});

test("it fits its column, follows the theme, and keeps apart from the page's styles and scrolling", async ({ page, host }) => {
  const style = `<style>
    main { width: 600px; padding-bottom: 3000px; font: italic 40px/3 serif; letter-spacing: 9px; text-transform: uppercase }
    button, svg, text, p { display: none !important }
    .night main { background: oklch(20% 0.02 250) }
  </style>`;
  await page.goto(await host({ "index.html": html(`<div class="frame bar stage">Host</div>${inline(RETRY)}${inline(RETRY, `theme="dark"`)}`, style + SCRIPT) }));
  await ready(page, 2);
  const [diagram, dark] = await page.locator("hop-scope").all();
  await expect(diagram.locator(".narration")).toHaveCSS("font-size", "14px");
  await expect(diagram.locator(".narration")).toHaveCSS("text-transform", "none");
  await expect(diagram.getByRole("button", { name: "Play" })).toBeVisible();
  await expect(page.getByText("Host")).toHaveCSS("display", "block");

  const wide = await diagram.boundingBox();
  const queue = await node(diagram, "queue:pay").boundingBox();
  await page.locator("main").evaluate((main) => (main.style.width = "1000px"));
  expect([wide.width, (await diagram.boundingBox()).width]).toEqual([600, 1000]);
  await expect.poll(async () => (await node(diagram, "queue:pay").boundingBox()).width).toBeGreaterThan(queue.width);

  await expect(diagram.locator(".frame")).toHaveCSS("color-scheme", "light");
  await expect(dark.locator(".frame")).toHaveCSS("color-scheme", "dark");
  await page.evaluate(() => document.documentElement.classList.add("night"));
  await expect(diagram.locator(".frame")).toHaveCSS("color-scheme", "dark");

  await node(diagram, "queue:pay").hover();
  const before = await page.evaluate(() => scrollY);
  await page.mouse.wheel(0, 300);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before + 100);
});

test("ten share one instance, rest off screen, and free everything when removed", async ({ page, host }) => {
  const spies = `<script>
    window.seen = { instances: [], frames: 0 };
    const [instantiate, request] = [WebAssembly.instantiateStreaming, requestAnimationFrame];
    WebAssembly.instantiateStreaming = async (...given) => {
      const result = await instantiate(...given);
      seen.instances.push(result.instance);
      return result;
    };
    window.requestAnimationFrame = (draw) => (seen.frames++, request(draw));
    window.idleFrames = async () => {
      const wait = async (count) => { while (count--) await new Promise(request); };
      await wait(10);
      seen.frames = 0;
      await wait(20);
      return seen.frames;
    };
  </script>`;
  const gap = `<div style="height: 2000px"></div>`;
  await page.goto(await host({ "index.html": html((inline(ENDLESS, "autoplay") + gap).repeat(10), spies + SCRIPT) }));
  await ready(page, 10);
  const all = await page.locator("hop-scope").all();
  expect(await page.evaluate(() => window.seen.instances.length)).toBe(1);
  await expect.poll(() => clockOf(all[0])).toBeGreaterThan(300);
  expect(await Promise.all(all.slice(1).map(clockOf))).toEqual(Array(9).fill(0));
  expect(await page.evaluate(() => window.idleFrames())).toBeGreaterThan(0);

  await page.evaluate(() => scrollTo(0, 900));
  expect(await page.evaluate(() => window.idleFrames())).toBe(0);
  await all[4].scrollIntoViewIfNeeded();
  await expect.poll(() => clockOf(all[4])).toBeGreaterThan(0);

  // As a single-page site does on navigation. Each visit's run takes megabytes, so a leak would show.
  const memory = await page.evaluate(async (markup) => {
    const sizes = [];
    for (let visit = 0; visit < 8; visit++) {
      document.querySelector("main").innerHTML = markup;
      await new Promise((resolve) => addEventListener("ready", resolve, { once: true }));
      document.querySelector("hop-scope").runUntil("3m");
      document.querySelector("hop-scope").play();
      sizes.push(window.seen.instances[0].exports.memory.buffer.byteLength);
    }
    document.querySelector("main").innerHTML = "";
    return sizes;
  }, inline(ENDLESS));
  expect(memory.at(-1) - memory[2]).toBeLessThan(500_000);
  expect(await page.evaluate(() => window.idleFrames())).toBe(0);
});

test("a picture stands in until the diagram is ready, and bad input spoils only its own box", async ({ page, host, problems }) => {
  const picture = `<img src="still.svg" alt="Retries">`;
  const body = [
    inline(RETRY, `id="good"`, picture),
    inline(RETRY.replace("queue: pay", "queue: pya"), `id="typo"`, picture),
    inline(RETRY, `id="attribute" theme="drak"`),
    `<hop-scope id="absent" src="absent.yaml"></hop-scope>`,
    `<hop-scope id="empty"></hop-scope>`,
    inline(RETRY.replace(/^/gm, "\t\t"), `id="indented"`),
  ];
  const files = { "still.svg": native(["render", "-"], RETRY) };
  const site = await host({ ...files, "index.html": html(body.join("")), "plain.html": html(body[0], "") });
  await page.goto(`${site}plain.html`);
  await expect(page.getByAltText("Retries")).toBeVisible();

  await page.goto(site);
  await ready(page, 2);
  await expect(page.locator("#good").getByAltText("Retries")).toBeHidden();
  await expect(page.locator("#typo").getByAltText("Retries")).toBeVisible();
  await expect(page.locator("#typo").getByRole("alert")).toContainText(/Line 15.*pya.*pay/);
  await expect(page.locator("#attribute").getByRole("alert")).toContainText(`theme="drak" (auto, light, dark)`);
  await expect(page.locator("#absent").getByRole("alert")).toContainText("absent.yaml (HTTP 404)");
  await expect(page.locator("#empty").getByRole("alert")).toContainText("It has no scenario");
  problems.splice(0, Infinity, ...problems.filter((problem) => !problem.includes("absent.yaml")));

  const good = page.locator("#good");
  await expect(good.evaluate((element) => element.load("queues: 3"))).rejects.toThrow(/Line 1/);
  await expect(node(good, "queue:pay")).toBeVisible();
  await page.locator("#typo script").evaluate((script, text) => (script.textContent = text), RETRY);
  await expect(node(page.locator("#typo"), "queue:pay")).toBeVisible();
});

test("fenced blocks become diagrams under the stated Content-Security-Policy", async ({ page, host }) => {
  const { origin } = new URL(SITE);
  const policy = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin}; img-src data:`;
  const fence = `<pre><code class="language-hopscope"># hop-scope: start=2s failures onclick=alert(1)\n${RETRY}</code></pre>`;
  const other = `<pre><code class="language-yaml">${RETRY}</code></pre>`;
  await page.goto(await host({ "index.html": html(fence + other) }, { "Content-Security-Policy": policy }));
  const diagram = page.locator("hop-scope");
  await expect(node(diagram, "queue:pay")).toBeVisible();
  await expect(diagram.locator(".frame")).toHaveCSS("border-top-left-radius", "12px");
  await expect(diagram.locator(".clock")).toHaveText("2 s");
  await expect(diagram).not.toHaveAttribute("onclick");
  await press(diagram, "Step");
  await press(diagram, "Crash");
  await expect(page.locator("pre")).toHaveCount(1);

  await page.locator("main").evaluate((main, fence) => main.insertAdjacentHTML("beforeend", fence), fence);
  await expect(node(page, "queue:pay")).toHaveCount(2);
});

test("the iframe page shows a link's run, and hostile names stay text", async ({ page, host }) => {
  page.on("dialog", (dialog) => expect.soft(dialog.message()).toBeUndefined());
  await page.goto(await host({ "index.html": html(`<hop-scope src="hostile.json" failures></hop-scope>`), "hostile.json": HOSTILE }));
  await ready(page);
  const diagram = page.locator("hop-scope");
  const [shown, link] = await diagram.evaluate((element) => [JSON.stringify(element.runUntil(1000)), element.link()]);
  expect(Object.keys(JSON.parse(shown).queues)).toEqual([MARKUP, "__proto__"]);
  await expect(diagram.locator(".narration")).toContainText(MARKUP);
  await press(diagram, "Crash");
  await frames(page, 5);
  await expect(page.locator("img, body script")).toHaveCount(0);

  const source = `${SITE}embed.html?lang=ko&theme=dark&playground=javascript:alert(1)${new URL(link).hash}`;
  await page.goto(await host({ "index.html": html(`<iframe title="Run" width="700" height="420" src="${source}"></iframe>`, "") }));
  const framed = page.frameLocator("iframe").locator("hop-scope");
  await expect(node(framed, `queue:${MARKUP}`)).toBeVisible();
  expect(await framed.evaluate((element) => JSON.stringify(element.report()))).toBe(shown);
  await expect(framed.getByRole("link", { name: "플레이그라운드에서 열기" })).toHaveAttribute("href", link);
  expect(await framed.evaluate(() => document.documentElement.scrollHeight)).toBe(420);
});
