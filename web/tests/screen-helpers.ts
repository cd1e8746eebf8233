import type { Page } from "@playwright/test";
import { expectNoSidewaysScroll } from "./board-helpers";
import { expectAccessible, test } from "./support";

/** Checks a screen, and saves a picture of it if GRIDROOM_TEST_SCREENS names a folder. */
export async function inspect(page: Page, name: string, fullPage = false) {
  await test.step(name, async () => {
    await expectAccessible(page);
    await expectNoSidewaysScroll(page);
    const folder = process.env.GRIDROOM_TEST_SCREENS;
    if (folder) await page.screenshot({ path: `${folder}/${page.viewportSize()?.width}-${name}.png`, fullPage });
  });
}
