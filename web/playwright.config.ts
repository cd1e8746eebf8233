import { defineConfig } from "@playwright/test";
import { findProgram } from "./tests/support/programs";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/support/setup.ts",
  // The limits are loose because they only end a hang: every wait is on a condition.
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: process.env.GRIDROOM_TEST_STRICT === "1",
  reporter: "list",
  use: {
    actionTimeout: 15_000,
    viewport: { width: 1366, height: 768 },
    launchOptions: {
      executablePath: findProgram("chromium"),
      // Any *.test name is loopback, and yet not a secure context as localhost is.
      args: ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"],
    },
  },
});
