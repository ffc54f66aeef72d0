import { countFrames, framesInAWhile } from "./frames.js";
import { button, drag, expect, expectAccessible, narration, open, openScenario, report, test } from "./harness/index.js";
import { RETRIES, panel, runUntil } from "./panels.js";

const now = async (page) => (await report(page)).time_ms;

test("the timeline goes to any moment or mark, by mouse and by keyboard", async ({ page }) => {
  await openScenario(page, RETRIES);
  await runUntil(page, 5000);
  const halfway = await report(page);
  await runUntil(page, 10_000);
  const timeline = panel(page, "timeline");
  const marks = (kind) => timeline.locator(`.marks [data-kind=${kind}]`);
  await expect(marks("lost")).toHaveCount(2);
  await expect(marks("expired")).toHaveCount(5);
  await expect(marks("dead-lettered")).toHaveCount(5);

  const slider = page.getByRole("slider", { name: "Timeline" });
  const { x, y, width, height } = await slider.boundingBox();
  await drag(page, { x: x + width - 7, y: y + height / 2 }, { x: x + width * 0.25, y: y + height / 2 });
  expect(Math.abs((await now(page)) - 2500)).toBeLessThan(300);
  await slider.press("Home");
  expect(await now(page)).toBe(0);
  for (let presses = 0; presses < 51; presses++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowLeft");
  await expect(slider).toHaveAttribute("aria-valuetext", "5 s");
  expect(await report(page)).toEqual(halfway);
  await page.keyboard.press("PageUp");
  await expect(narration(page)).toContainText("#1 has expired");

  await marks("lost").last().click();
  await expect(narration(page)).toContainText(/#2 .* is lost/);
  await expect(panel(page, "message")).toContainText("Message #2");
  await button(timeline, "Marks").click();
  await expectAccessible(page);
  await timeline.getByRole("button", { name: "Dead-lettering 5" }).click();
  await expect(narration(page)).toContainText("#1 was rejected without requeue");

  // Another turn from here replaces the future, and its marks with it.
  await page.locator("[data-figure=held]").click();
  await slider.press("Home");
  await page.evaluate(() => window.hopscope.act({ do: "set_failure_rate", consumer: "worker", rate: 0 }));
  await runUntil(page, 10_000);
  await expect(marks("expired")).toHaveCount(0);
  await expect(marks("lost")).toHaveCount(2);
});

test("playing pauses on a condition, and stepping follows one message", async ({ page }) => {
  await openScenario(page, RETRIES);
  await button(page, "Flow").click();
  await page.getByRole("combobox", { name: "Speed" }).selectOption("60×");
  const conditions = [
    ["A message is lost", /#1 .* is lost/, 3000],
    ["A message is dead-lettered", /#1 has expired/, 5050],
    ["A message reaches dead", /puts #1 in dead/, 5100],
  ];
  for (const [condition, sentence, time] of conditions) {
    await panel(page, "timeline").locator("> button").last().click();
    await button(page.locator(".menu:popover-open"), condition).click();
    await button(page, "Play").click();
    await expect(narration(page)).toContainText(sentence);
    await expect(button(page, "Play")).toBeVisible();
    expect(await now(page)).toBe(time);
  }

  await page.locator("[data-figure=published]").click();
  await panel(page, "behind").getByRole("button", { name: /#4/ }).click();
  await button(panel(page, "message"), "Follow").click();
  for (const sentence of [/#4 has expired/, /puts #4 in pay/, /delivers #4/]) {
    await button(page, "Step").click();
    await expect(narration(page)).toContainText(sentence);
  }
  await button(page, "Following #4").click();
  await expect(button(panel(page, "message"), "Follow")).toHaveAttribute("aria-pressed", "false");
});

test("the log of a million events draws only what is in sight, and can be filtered", async ({ page }) => {
  test.slow();
  await openScenario(
    page,
    `{hopscope: 1, queues: [{name: jobs}], consumers: [{name: worker, queue: jobs}],
      producers: [{name: busy, routing_key: jobs, every: 1ms, count: 250000}, {name: astray, routing_key: nowhere, every: 100s, count: 3}]}`,
  );
  await runUntil(page, 250_000);
  await button(page, "Log").click();
  const log = panel(page, "log");
  const rows = log.getByRole("listitem");
  await expect(log).toContainText("1,000,007 events");
  await expect(rows.first()).toContainText("worker finishes #250003");
  expect(await rows.count()).toBeLessThan(30);
  await expectAccessible(page);

  await log.getByRole("region").press("End");
  await expect(rows.last()).toContainText("worker subscribes to jobs");
  await expect(rows.last()).toBeInViewport();
  await log.getByRole("combobox").selectOption("Loss");
  await expect(rows).toHaveText([/3 min 20 s.*is lost/, /1 min 40 s.*is lost/, /0 s#2 is lost/]);
  await log.getByRole("combobox").selectOption("All events");
  await log.getByRole("textbox").fill("#123456 worker");
  await expect(rows).toHaveText([/finishes #123456/, /delivers #123456/]);
  await rows.last().getByRole("button").first().click();
  await expect(narration(page)).toContainText("delivers #123456");
});

test("it opens playing, and draws no frames while paused", async ({ page }) => {
  await countFrames(page);
  await open(page);
  await expect(page.locator('[data-figure="published"]')).not.toHaveText(/^[01] /);
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();
  expect(await framesInAWhile(page)).toBe(0);
  await expectAccessible(page);
});
