import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "@playwright/test";

const PROGRAMS = {
  // The headless shell is Chromium without its windows, which cost more to open than most pages under test.
  chromium: {
    variable: "GRIDROOM_TEST_CHROMIUM",
    names: ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
  },
  firefox: { variable: "GRIDROOM_TEST_FIREFOX", names: ["firefox-esr", "firefox"] },
  webkit: { variable: "GRIDROOM_TEST_WEBKIT", names: ["WebKitWebDriver"] },
  xvfb: { variable: "GRIDROOM_TEST_XVFB", names: ["Xvfb"] },
  redis: { variable: "GRIDROOM_TEST_REDIS", names: ["redis-server", "valkey-server"] },
  compiler: { variable: "GRIDROOM_TEST_COMPILER", names: ["clang", "zig"] },
  nginx: { variable: "GRIDROOM_TEST_NGINX", names: ["nginx"] },
  caddy: { variable: "GRIDROOM_TEST_CADDY", names: ["caddy"] },
  imagemagick: { variable: "GRIDROOM_TEST_IMAGEMAGICK", names: ["magick", "convert"] },
};

type Program = keyof typeof PROGRAMS;

export function findProgram(program: Program): string | undefined {
  const { variable, names } = PROGRAMS[program];
  const folders = (process.env.PATH ?? "").split(delimiter);
  return process.env[variable] || names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** The program's path. Without it the test is skipped, or fails under GRIDROOM_TEST_STRICT=1. */
export function requireProgram(program: Program): string {
  const path = findProgram(program);
  if (path) return path;
  const message = `${PROGRAMS[program].names[0]} is not on PATH; install it or set ${PROGRAMS[program].variable}`;
  test.skip(process.env.GRIDROOM_TEST_STRICT !== "1", message);
  throw new Error(message);
}
