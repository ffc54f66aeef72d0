import { SHOP, act } from "./drawing.js";
import { button, expect, expectAccessible, narration, openScenario, report, scenario, test } from "./harness/index.js";

const runFor = (page, ms) => page.evaluate((ms) => window.hopscope.runUntil(window.hopscope.report().time_ms + ms), ms);
const tag = (page, text) => page.locator(".contents .tag", { hasText: text });

test("a message is published, requeued, redelivered after a crash and acked, all by hand", async ({ page }) => {
  await openScenario(page, SHOP);
  await act(page, "exchange:orders", "Publish here…");
  await page.getByRole("dialog").getByRole("textbox", { name: "routing_key" }).pressSequentially("order.paid.kr");
  await expect(page.locator('.label[data-mark="lit"]')).toHaveCount(2);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await runFor(page, 10);

  await act(page, "consumer:worker", "Nack, requeue");
  await expect(narration(page)).toContainText("with requeue");
  await runFor(page, 10);
  await button(page, "Crash").click();
  await runFor(page, 10);
  await expect(tag(page, "crashed")).toBeVisible();
  await expect(button(page, "Ack")).toBeDisabled();
  await button(page.getByRole("group", { name: "Actions" }), "Restart").click();
  await runFor(page, 10);
  await button(page, "Ack").click();
  expect((await report(page)).consumers.worker).toMatchObject({ delivered: 3, processed: 1 });

  await act(page, "consumer:worker", "Fail half of the attempts");
  await expect(tag(page, "fails 50%")).toBeVisible();

  await page.keyboard.press("Escape");
  await page.getByText("Timed actions").click();
  await button(page, "Keep 6 done by hand").click();
  await button(page, "Reset").click();
  expect((await scenario(page)).actions).toHaveLength(6);
});

test("a service, the broker and its nodes fail where they are drawn, and an alert shows", async ({ page }) => {
  await openScenario(
    page,
    `
    nodes: 3
    queues: [{name: plain, node: 2}, {name: safe, arguments: {x-queue-type: quorum}}]
    producers: [{name: shop, routing_key: safe, every: 100ms}]
    consumers: [{name: worker, queue: safe, prefetch: 1, service: bank}]
    services: [{name: bank}]
    alerts: [{name: backlog, queue: safe, ready_above: 5}]`,
  );
  await act(page, "service:bank", "Outage");
  await runFor(page, 2000);
  await expect(tag(page, "Alert: backlog")).toBeVisible();
  await button(page, "Recover").click();
  await runFor(page, 40_000);
  await expect(tag(page, /Alert|down/)).toHaveCount(0);

  const broker = page.getByRole("group", { name: "Broker" });
  await button(broker, "Stop node 2").click();
  await button(broker, "More").click();
  await button(broker, "Cut off node 3").click();
  await runFor(page, 20_000);
  await expect(tag(page, "down")).toBeVisible();
  await expect(tag(page, "no majority")).toBeVisible();
  await button(broker, "Bring back node 2").click();
  await button(broker, "Alarm").click();
  await runFor(page, 20_000);
  await expect(tag(page, /down|majority/)).toHaveCount(0);
  await expect(tag(page, "blocked")).toBeVisible();
});
