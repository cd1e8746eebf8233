import { defineConfig } from "@playwright/test";
import tests, { launchOptions } from "../playwright.config";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: ["first-load.ts", "taps.ts"],
  globalSetup: "../tests/support/setup.ts",
  outputDir: "../test-results",
  workers: 1,
  // Timings are of the page as a phone runs it, without the savings that the tests make.
  use: { reducedMotion: "no-preference", launchOptions },
});
