import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { button, expectCell } from "./board-helpers";
import { expect, PHONE, test } from "./support";

/** Takes away what iOS 15.0 lacks. */
function becomeOld() {
  const lacks: [object, string][] = [
    [Array.prototype, "at findLast findLastIndex toSorted toReversed"],
    [Object, "hasOwn groupBy"],
    [AbortSignal, "timeout any"],
    [HTMLDialogElement.prototype, "show showModal close open"],
    [self, "structuredClone"],
  ];
  for (const [owner, names] of lacks) for (const name of names.split(" ")) Reflect.deleteProperty(owner, name);
}

test("a phone with iOS 15's scripting opens a room, plays and reads a dialog", async ({ device, server }) => {
  const page = await device("about:blank", PHONE);
  await page.addInitScript(becomeOld);
  await page.goto(server.url);
  await button(page, "Open a room").click();
  await expectCell(page, 8, 4, "frog on bank");
  await page.keyboard.press("ArrowLeft");
  await expectCell(page, 8, 3, "frog on bank");
  await button(page, "Rules").click();
  await expect(page.getByRole("dialog")).toBeInViewport();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByText("too old")).toBeHidden();
});

test("an older browser is told so", async ({ device, server }) => {
  const agents = {
    "Mozilla/5.0 (iPhone; CPU iPhone OS 14_8 like Mac OS X) Version/14.1.2 Safari/604.1": true,
    "Mozilla/5.0 (iPad; CPU OS 15_0 like Mac OS X) Version/15.0 Safari/604.1": false,
    "Mozilla/5.0 (Linux; Android 9) Chrome/99.0.4844.88 Mobile Safari/537.36": true,
    "Mozilla/5.0 (X11; Linux x86_64; rv:91.0) Gecko/20100101 Firefox/91.0": true,
  };
  for (const [userAgent, told] of Object.entries(agents)) {
    const page = await device(server.url, { userAgent });
    await expect(button(page, "Join")).toBeVisible();
    await expect(page.getByText("too old"), userAgent).toBeVisible({ visible: told });
  }
});

test("the lint finds what the oldest browsers lack, unless it is guarded", () => {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/a.ts`, "AbortSignal.timeout(1); [].toSorted(); structuredClone(1); navigator.wakeLock?.a;");
  writeFileSync(
    `${folder}/a.css`,
    "a:has(b) { height: 1dvh; scale: 2 } b { top: 1vh; top: 1svh } @supports (rotate: 0deg) { a { rotate: 0deg } }",
  );
  const { status, stderr } = spawnSync("node", ["scripts/check-browsers.js", folder], { encoding: "utf8" });
  const found = [...stderr.matchAll(/: (\S+) is missing/g)].map(([, name]) => name);
  expect(found.sort()).toEqual([".toSorted()", ":has", "AbortSignal.timeout", "dvh", "scale", "structuredClone"]);
  expect(status).toBe(1);
});
