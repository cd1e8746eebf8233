import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

/** Runs every default axe rule on the page as it stands, in the light theme and the dark. */
export async function expectAccessible(page: Page) {
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const violations = await page.evaluate(async () => {
      // Contrast is judged on final colours, not half way through a fade.
      for (const animation of document.getAnimations()) {
        if (animation.effect?.getComputedTiming().endTime !== Number.POSITIVE_INFINITY) animation.finish();
      }
      const results = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] });
      return results.violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
      );
    });
    expect(violations, `axe in the ${colorScheme} theme`).toEqual([]);
  }
}
