import { countFrames, framesInAWhile } from "./frames.js";
import { button, expect, narration, open, test } from "./harness/index.js";

// WebDriver BiDi cannot emulate it, so Firefox is started with it.
test.use({
  reducedMotion: "reduce",
  launchOptions: [({ launchOptions }, use) => use({ ...launchOptions, firefoxUserPrefs: { "ui.prefersReducedMotion": 1 } }), { scope: "worker" }],
});

test("with reduced motion it opens paused, and a step is told with nothing moving", async ({ page }) => {
  await countFrames(page);
  await open(page);
  await button(page, "Step").click();
  await expect(narration(page)).toContainText("publishes #1");
  expect(await framesInAWhile(page)).toBe(0);
});
