import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  ...tests,
  testDir: ".",
  testMatch: "screenshots.ts",
  globalSetup: "../tests/support/setup.ts",
  outputDir: "../test-results",
});
