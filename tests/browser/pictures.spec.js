import { expect, node } from "./harness/index.js";
import { html, native, test } from "./harness/pages.js";
import { HOSTILE, MARKUP, RETRY } from "./harness/scenarios.js";

const render = (scenario, ...options) => native(["render", "-", ...options], scenario);

/** The text that the open SVG shows at each half second of its animation, without repeats. */
const shownOverTime = (page, selector) =>
  page.evaluate(async (selector) => {
    const svg = document.documentElement;
    const shown = [];
    svg.pauseAnimations();
    for (let time = 0; time < parseFloat(svg.querySelector("animate").getAttribute("dur")); time += 0.5) {
      svg.setCurrentTime(time);
      await new Promise(requestAnimationFrame);
      const visible = [...svg.querySelectorAll(selector)].filter((part) => part.getBoundingClientRect().width > 0);
      const text = visible.map((part) => part.textContent).join("");
      if (text !== shown.at(-1)) shown.push(text);
    }
    return shown;
  }, selector);

test("an animated picture tells the whole run, and plays inside an img", async ({ page, host }) => {
  const site = await host({ "index.html": html(`<img src="run.svg" alt="Run">`, ""), "run.svg": render(RETRY, "--animate") });
  await page.goto(site);
  const picture = page.getByAltText("Run");
  const first = await picture.screenshot();
  await expect.poll(async () => first.equals(await picture.screenshot())).toBe(false);

  await page.goto(`${site}run.svg`);
  const story = await shownOverTime(page, ".sentence");
  expect(story[0]).toBe("Nothing has happened yet.");
  expect(story.join("\n")).toMatch(/publishes #1.*fails.*pay\.5s.*TTL.*fails.*pay\.dead/s);
});

test("Korean text stays inside its node and its card", async ({ page, host }) => {
  const names = { checkout: "주문 접수 서비스", orders: "주문교환기", worker: "결제를 처리하는 작업자", "pay.dead": "처리하지 못한 결제 메시지 보관함", "Payment retries": "결제 재시도 ".repeat(30) };
  const korean = Object.entries(names).reduce((text, [from, to]) => text.replaceAll(from, to), RETRY);
  await page.goto(`${await host({ "still.svg": render(korean, "--at", "6s", "--lang", "ko") })}still.svg`);
  const overflowing = await page.evaluate(() => {
    const outside = (text, frame) => {
      const [inner, outer] = [text.getBoundingClientRect(), frame.getBoundingClientRect()];
      return inner.left < outer.left || inner.right > outer.right;
    };
    const frameOf = (text) => text.closest(".node")?.querySelector(".body") ?? document.querySelector(".card");
    return [...document.querySelectorAll("text")].filter((text) => outside(text, frameOf(text))).map((text) => text.textContent);
  });
  expect(overflowing).toEqual([]);
  await expect(node(page, `queue:${names["pay.dead"]}`)).toBeVisible();
  expect(await page.locator("desc").textContent()).toContain("보관 1");
});

test("hostile names stay text in both kinds of picture", async ({ page, host }) => {
  const site = await host({ "still.svg": render(HOSTILE, "--at", "1s"), "run.svg": render(HOSTILE, "--animate") });
  for (const file of ["still.svg", "run.svg"]) {
    await page.goto(site + file);
    await expect(node(page, `queue:${MARKUP}`)).toBeVisible();
    await expect(page.locator("script, img, parsererror, [onerror]")).toHaveCount(0);
    expect(await page.evaluate(() => document.querySelector("svg > title").textContent)).toBe(JSON.parse(HOSTILE).title);
  }
});
