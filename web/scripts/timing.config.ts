import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: ["first-load.ts", "taps.ts"],
  globalSetup: "../tests/support/setup.ts",
  outputDir: "../test-results",
  workers: 1,
});
