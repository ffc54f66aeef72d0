import { SHOP, openBlank, typeOver } from "./drawing.js";
import { button, download, expect, expectAccessible, node, open, openScenario, scenario, test } from "./harness/index.js";

async function addQueue(page, name) {
  await button(page, "Add Queue").click();
  await typeOver(page, name);
}

async function savedWork(page) {
  await button(page, "My work").click();
  return page.getByRole("dialog").getByRole("listitem");
}

test("work outlives a reload, an example and a link, and can be downloaded", async ({ page }) => {
  await openScenario(page, SHOP);
  const link = await page.evaluate(() => window.hopscope.link());
  await addQueue(page, "mine");
  await open(page);
  await expect(node(page, "queue:mine")).toBeVisible();

  await button(page, "Examples").click();
  await expectAccessible(page);
  await page.getByRole("dialog").locator(".choice").first().click();
  await expect(node(page, "queue:mine")).toHaveCount(0);
  await page.goto(link);
  await expect(node(page, "queue:korea")).toBeVisible();
  await addQueue(page, "theirs");
  expect(page.url()).not.toContain("#");

  const work = await savedWork(page);
  await expect(work).toHaveCount(2);
  expect((await download(page, button(work.last(), "Download"))).name).toBe("shop.yaml");
  await work.last().locator(".choice").click();
  expect((await scenario(page)).queues.map(({ name }) => name)).toEqual(["korea", "all", "mine"]);
});

test("two tabs that change the same work each keep their own", async ({ page, context }) => {
  await openBlank(page);
  await addQueue(page, "shared");
  const other = await context.newPage();
  await open(other);
  await addQueue(other, "second");
  await page.bringToFront();
  await addQueue(page, "first");
  await expect(page.locator(".notice")).toContainText("saved as a copy");

  for (const [tab, own] of [
    [page, "first"],
    [other, "second"],
  ]) {
    await open(tab);
    expect((await scenario(tab)).queues).toEqual([{ name: "shared" }, { name: own }]);
  }
});

for (const [trouble, cause] of Object.entries({
  full: () => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`filler${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  blocked: () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  },
})) {
  test(`${trouble} storage gives a warning, and the editor goes on`, async ({ page }) => {
    await page.addInitScript(cause);
    await openBlank(page);
    await addQueue(page, "unsaved");
    await expect(page.locator(".notice")).toContainText("not being saved");
    await expect(node(page, "queue:unsaved")).toBeVisible();
  });
}

test("what is imported outlives a reload, and is kept once", async ({ page }) => {
  for (let visit = 0; visit < 2; visit++) {
    await open(page);
    await button(page, "Import").click();
    await page.getByRole("dialog").getByRole("textbox").fill(SHOP);
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  await open(page);
  await expect(node(page, "queue:korea")).toBeVisible();
  await expect(await savedWork(page)).toHaveCount(1);
});

test("after a crash the work comes back, and if opening it crashes too it is kept unopened", async ({ page, problems }) => {
  const reload = async () => {
    await expect(page.getByRole("dialog")).toContainText("Hopscope has stopped");
    await Promise.all([page.waitForEvent("load"), button(page, "Reload").click()]);
  };
  await page.addInitScript(() => {
    window.crash = () => reportError(new WebAssembly.RuntimeError("unreachable"));
    new MutationObserver((_, observer) => {
      if (!sessionStorage.cursed || !document.querySelector('[data-node="queue:precious"]')) return;
      observer.disconnect();
      window.crash();
    }).observe(document, { childList: true, subtree: true });
  });
  await openBlank(page);
  await addQueue(page, "precious");
  await page.evaluate(() => window.crash());
  await reload();
  await expect(node(page, "queue:precious")).toBeVisible();
  await expect(button(page, "Play")).toBeVisible();
  await page.waitForFunction(() => !sessionStorage["hopscope.v1.crashes"]);

  await page.evaluate(() => (sessionStorage.cursed = "yes"));
  await page.reload();
  await reload();
  await expect(page.getByRole("dialog")).toBeVisible();
  // A reader takes longer over the dialog than a sound page takes to forget its crashes.
  await page.evaluate(() => new Promise((read) => setTimeout(read, 2500)));
  await reload();
  await expect(page.locator(".notice")).toContainText("stopped twice");
  await expect(await savedWork(page)).toHaveCount(1);
  expect(problems.splice(0)).toEqual(Array(3).fill(expect.stringContaining("unreachable")));
});
