import { button, expect, expectAccessible, node, openScenario, report, scenario, test } from "./harness/index.js";
import { panel } from "./panels.js";

test("a finding is shown, fixed in one undoable edit, and dismissed for good", async ({ page }) => {
  await openScenario(
    page,
    `{hopscope: 1, queues: [{name: work}], producers: [{name: shop, routing_key: work, count: 3, confirms: true}],
      consumers: [{name: worker, queue: work, prefetch: 1, failure_rate: 0.5, on_failure: reject}]}`,
  );
  const before = await scenario(page);
  await page.getByRole("tab", { name: "Advice 1" }).click();
  const finding = page.locator("[data-finding=reject-without-dlx]");
  const point = page.locator("[data-point=dlx]");
  await expect(page.locator("[data-point]")).toHaveCount(5);
  await expect(point.getByRole("img")).toHaveAccessibleName("not met");
  await expect(node(page, "queue:work")).toHaveAttribute("data-mark", "lit");
  await expectAccessible(page);

  await button(finding, "Show me").click();
  const demonstration = panel(page, "demonstration");
  await expect(node(demonstration, "queue:work")).toBeVisible();
  await button(demonstration, "Skip ahead").click();
  await expect(demonstration.locator(".sentence")).toContainText("has no dead-letter exchange, so it is lost");
  await expect(demonstration.locator(".checks li").first()).toContainText("✓Lost");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(demonstration).toBeHidden();
  expect(await scenario(page)).toEqual(before);
  expect((await report(page)).ledger.published).toBe(0);

  await button(finding, "Fix").click();
  await expect(finding).toBeHidden();
  await expect(point.getByRole("img")).toHaveAccessibleName("met");
  await button(page, "Undo").click();
  await expect(finding).toBeVisible();
  expect(await scenario(page)).toEqual(before);

  await button(finding, "Dismiss").click();
  await expect(finding).toBeHidden();
  await page.reload();
  await page.getByRole("tab", { name: "Advice", exact: true }).click();
  await button(page, "Show dismissed (1)").click();
  await button(finding, "Restore").click();
  await expect(page.getByRole("tab", { name: "Advice 1" })).toBeVisible();
});
