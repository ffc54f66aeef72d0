import { act, enter, openBlank, pick, spot, typeOver, wire } from "./drawing.js";
import { button, expect, narration, node, report, test } from "./harness/index.js";

test("a retry flow is drawn by hand, and one message steps through all of it", async ({ page }) => {
  await openBlank(page);
  await button(page, "Pause").click();
  await button(page, "Add Producer").click();
  await typeOver(page, "checkout");
  await wire(page, "producer:checkout", await spot(page, 0.34, 0.37));
  await typeOver(page, "orders");
  await pick(page, "producer:checkout");
  await enter(page, "routing_key", "pay");
  await wire(page, "exchange:orders", await spot(page, 0.6, 0.37));
  await typeOver(page, "work");
  await wire(page, "queue:work", await spot(page, 0.86, 0.37));
  await typeOver(page, "worker");

  await wire(page, "queue:work", await spot(page, 0.6, 0.76), "failure");
  await typeOver(page, "retry");
  await enter(page, "x-message-ttl", "30s");
  await wire(page, "queue:retry", node(page, "exchange:orders"), "failure");

  await button(page, "Add Queue").click();
  await typeOver(page, "dead");
  await pick(page, "consumer:worker");
  await enter(page, "failure_rate", "100");
  await page.getByLabel("on_failure", { exact: true }).press("End");
  await enter(page, "rejections", "1");
  await wire(page, "consumer:worker", node(page, "queue:dead"), "failure");
  await button(page, "Tidy the layout").click();
  await expect(page.locator(".edge.dead-letter")).toHaveCount(2);

  const step = async (sentence) => {
    await button(page, "Step").click();
    await expect(narration(page)).toHaveText(sentence);
  };
  const deaths = page.getByRole("table", { name: "x-death" }).first();
  await act(page, "producer:checkout", "Publish");
  await expect(narration(page)).toHaveText(/checkout publishes #1 to orders with key .?pay/);
  await step(/orders routes #1 to work/);
  await step(/work delivers #1 to worker/);
  await step(/worker fails on #1/);
  await step(/without requeue, so work dead-letters it to the default exchange with key .?retry/);
  await step(/puts #1 in retry.* TTL there is 30 s/);
  await expect(page.locator(".contents .tag", { hasText: "30 s" })).toBeVisible();
  await page.locator('.chip[data-message="1"]').click();
  await expect(deaths).toContainText(/work\s*rejected\s*1/);

  await step(/expire.*retry.*dead-letters it to orders with key .?pay/);
  await expect(page.locator(".clock")).toHaveText("0:31.000");
  await expect(deaths).toContainText(/retry\s*expired\s*1.*work\s*rejected\s*1/s);
  await step(/orders routes #1 to work/);
  await step(/work delivers #1 to worker/);
  await step(/worker fails on #1/);
  await step(/worker gives up on #1/);
  await step(/puts #1 in dead/);
  await expect(deaths).toContainText(/retry\s*expired\s*1.*work\s*rejected\s*1/s);
  await expect(page.locator('[data-figure="held"]')).toHaveText("1 held");
  expect(await report(page)).toMatchObject({ ledger: { published: 1, lost: 0 }, queues: { dead: { ready: 1 } } });
});

test("a first message reaches two consumers through a topic exchange within 12 actions", async ({ page }) => {
  await openBlank(page);
  // Counted in the page: every press of the mouse, and every value entered.
  await page.evaluate(() => {
    window.actions = 0;
    addEventListener("pointerdown", () => window.actions++, true);
    addEventListener("keydown", (event) => event.key === "Enter" && window.actions++, true);
  });
  await button(page, "Start with a producer").click();
  await wire(page, "producer:producer", await spot(page, 0.34, 0.37));
  await button(page, "topic").click();
  await wire(page, "exchange:exchange", await spot(page, 0.6, 0.3));
  await wire(page, "exchange:exchange", await spot(page, 0.6, 0.7));
  await wire(page, "queue:queue-2", await spot(page, 0.86, 0.7));
  await wire(page, "queue:queue", await spot(page, 0.86, 0.3));
  await pick(page, "producer:producer");
  await button(page, "Publish").click();

  await expect(page.locator('[data-figure="processed"]')).toHaveText("2 processed", { timeout: 30_000 });
  await expect(node(page, "exchange:exchange")).toContainText("topic");
  expect(await page.evaluate(() => window.actions)).toBeLessThanOrEqual(12);
});
