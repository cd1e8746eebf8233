import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import type axe from "axe-core";

const AXE = readFileSync(new URL("../../node_modules/axe-core/axe.min.js", import.meta.url), "utf8");

/** The themes differ only in their colours, so the second needs only the rules that look at colour. */
const RULES: Record<"dark" | "light", axe.RunOptions> = {
  dark: { runOnly: ["color-contrast", "link-in-text-block"] },
  light: {},
};

/** Holds the page as it stands to every default axe rule, in the dark theme and the light. */
export async function expectAccessible(page: Page) {
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(AXE);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const violations = await page.evaluate(async (rules) => {
      // Contrast is judged on final colours, not half way through a fade.
      for (const animation of document.getAnimations()) {
        if (animation.effect?.getComputedTiming().endTime !== Number.POSITIVE_INFINITY) animation.finish();
      }
      const options: axe.RunOptions = { ...rules, resultTypes: ["violations"], selectors: false };
      const results = await (window as unknown as { axe: typeof axe }).axe.run(options);
      return results.violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
      );
    }, RULES[colorScheme]);
    expect(violations, `axe in the ${colorScheme} theme`).toEqual([]);
  }
}
