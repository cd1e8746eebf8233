import type { Locator, Page } from "@playwright/test";
import { expectNoSidewaysScroll, middleOf } from "./board-helpers";
import { expect, expectAccessible, test } from "./support";

/** Checks a screen, and saves a picture of it if GRIDROOM_TEST_SCREENS names a folder. */
export async function inspect(page: Page, name: string, fullPage = false) {
  await test.step(name, async () => {
    await expectAccessible(page);
    await expectNoSidewaysScroll(page);
    const folder = process.env.GRIDROOM_TEST_SCREENS;
    if (folder) await page.screenshot({ path: `${folder}/${page.viewportSize()?.width}-${name}.png`, fullPage });
  });
}

/** It is all on the screen, and nothing lies over its middle. */
export async function expectInSight(target: Locator) {
  await expect(target).toBeInViewport({ ratio: 0.99 });
  const { x, y } = await middleOf(target);
  expect(await target.evaluate((shown, at) => shown.contains(document.elementFromPoint(at.x, at.y)), { x, y })).toBe(
    true,
  );
}
