import { defineConfig } from "@playwright/test";
import { findProgram } from "./tests/support/programs";

// Chromium keeps only the last --disable-features, so this repeats those of Playwright's that matter here.
const DISABLED_FEATURES = [
  // Each window would start a renderer for its unseen address bar, at more cost than the page under test.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // These start renderers, or keep them, for navigations that mostly never come.
  "SpareRendererForSitePerProcess,RenderDocument",
  "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable",
  "PaintHolding,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose",
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
];

export const launchOptions = {
  executablePath: findProgram("chromium"),
  // Any *.test name is loopback, and yet not a secure context as localhost is.
  args: ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server", `--disable-features=${DISABLED_FEATURES}`],
};

const SAVINGS = [
  // With no graphics card, drawing directly costs less than imitating one.
  "--disable-gpu",
  // A page lives for seconds, which does not repay the optimising compilers.
  "--js-flags=--no-turbofan --single-threaded",
];

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/support/setup.ts",
  // The limits are loose because they only end a hang: every wait is on a condition.
  timeout: 120_000,
  expect: { timeout: 15_000 },
  // Three browsers keep two cores busy. Tests that sit out real time-outs take a fourth place beside them.
  workers: 4,
  projects: [
    { name: "waiting", grep: /@waits/, workers: 1 },
    { name: "busy", grepInvert: /@waits/, workers: 3 },
  ],
  fullyParallel: true,
  forbidOnly: process.env.GRIDROOM_TEST_STRICT === "1",
  reporter: "list",
  use: {
    actionTimeout: 15_000,
    // Drawing animations in software is costly, so they run only in the files that ask for them.
    reducedMotion: "reduce",
    viewport: { width: 1366, height: 768 },
    launchOptions: { ...launchOptions, args: [...launchOptions.args, ...SAVINGS] },
  },
});
