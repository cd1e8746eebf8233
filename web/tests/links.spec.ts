import type { Page } from "@playwright/test";
import { mendAddress, normalizeCode } from "../src/net/address";
import { button, RIVER, roomState } from "./board-helpers";
import { bridge, expectDoorstep, expectLive, myName, region, rename } from "./room-helpers";
import { expect, PHONE, PROJECTOR, test } from "./support";

const levelBox = (page: Page) => page.getByRole("textbox", { name: "Level text" });

async function joinWith(page: Page, typed: string) {
  await page.getByRole("textbox", { name: "Room code" }).fill(typed);
  await page.keyboard.press("Enter");
}

test("a code is the same in any keyboard's characters", () => {
  for (const typed of ["\u200fbck–234\u200b", "ВСК ٢٣٤", "вск-२३४", "ＢＣＫ２３４。", "(BCK.234).", "ΒCΚ۲З𝟒"]) {
    expect(normalizeCode(typed), typed).toBe("BCK234");
  }
  expect(normalizeCode("bck234.7.12.")).toBe("BCK234.7.12");
});

test("a damaged address is mended", () => {
  const addresses = {
    "r/BCK234": [
      "r/BCK234.",
      "r/bck234),",
      "r/BCK234%3E",
      "r/BCK234%E3%80%82",
      "r/BCK234%E2%80%8B",
      "bck-234",
      "R/BCK234/.",
    ],
    "r/BCK234/replay?at=3": ["r/BCK234/replay.?at=3", "BCK234/Replay?at=3"],
    "r/BCK234#host=a_-b": [
      "r/BCK234%23host=a_-b",
      "r/BCK234%23host%3Da_-b",
      "r/BCK234#host=a_-b).",
      "r/BCK234/%23host=a_-b",
    ],
    "level#game=maze&level=%23P": ["level%23game=maze&amp;level=%23P", "level%23game%3Dmaze%26level%3D%2523P"],
    check: ["check.", "Check/"],
    "./": ["", ").", "%E3%80%82"],
  };
  for (const [mended, damaged] of Object.entries(addresses)) {
    for (const address of damaged) expect(mendAddress(address), address).toBe(mended);
  }
  for (const address of ["r/%E0", "nothing/here"]) expect(mendAddress(address), address).toBeUndefined();
});

test("damaged links lead where they were meant to", async ({ page, server }) => {
  const room = await server.createRoom();
  for (const address of [`${room.page}.`, `${server.url}${room.code.toLowerCase()}`]) {
    await page.goto(address);
    await expectLive(page);
    await expect(page).toHaveURL(room.page);
  }
  await page.goto(`${room.page}%23host=${room.token}).`);
  await page.getByRole("button", { name: /^Continue as the host/ }).click();
  await expect(region(page, "Host tools")).toBeVisible();
  await expect(page).toHaveURL(room.page);
  await page.goto(`${server.url}check.`);
  await expectDoorstep(page, "Check this device");
  await page.goto(`${server.url}r/%E0`);
  await expect(page.getByRole("alert")).toContainText("no page at this address");
});

test("the join box keeps a host link's key, and stays while the server is down", async ({ page, server }) => {
  const room = await server.createRoom();
  await page.goto(server.url);
  await expect(button(page, "Play Frogger")).toBeVisible();
  await server.kill();
  await joinWith(page, room.code);
  await expect(page.getByRole("alert").filter({ hasText: "cannot be reached" }).first()).toBeVisible();
  await server.start();
  await joinWith(page, `Mine is <${room.hostPage}>, see you`);
  await expect(region(page, "Host tools")).toBeVisible();
});

test("a level link survives punctuation, and opens nothing once it is cut", async ({ page, server }) => {
  await page.goto(`${server.url}level#${new URLSearchParams({ game: "survival", level: ".P.\n.E.\n.#.\n..." })}`);
  await button(page, "Copy link").click();
  const link = await page.getByLabel("Level link").inputValue();
  expect(link).toMatch(/[a-z\d]$/);
  for (const whole of [`${link}).`, link.replace("#", "%23"), link.replaceAll("&", "&amp;")]) {
    await page.goto("about:blank");
    await page.goto(whole);
    await expect(page.getByRole("grid", { name: "4 rows by 3 columns" })).toBeVisible();
  }
  for (const from of ["%0A...&", "&level", "&game"]) {
    await page.goto("about:blank");
    await page.goto(link.slice(0, link.indexOf(from)));
    await expect(page.getByRole("alert")).toContainText("cut short");
    await expect(button(page, "Open a room on this level")).toBeHidden();
  }
});

test("the level page recovers from a preview that failed", async ({ page, server }) => {
  await page.route("**/api/preview", (route) => route.abort());
  await page.goto(`${server.url}level#${new URLSearchParams({ game: "frogger", level: RIVER })}`);
  await expect(page.getByRole("alert")).toContainText("Trying again");
  await page.unroute("**/api/preview");
  await expect(page.getByRole("grid")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});

test("pasted level text is still there after a reload, and a missing piece marks no cell", async ({ page, server }) => {
  await page.goto(server.url);
  await page.getByRole("radio", { name: "Save Snow White" }).check();
  await page.getByRole("button", { name: "Your own level" }).click();
  await levelBox(page).fill("#P#\n#E#");
  await page.reload();
  await expect(levelBox(page)).toHaveValue("#P#\n#E#");
  await expect(levelBox(page)).toHaveAccessibleDescription(/lines 1 to 2: expected one S/i);
  await expect(page.locator("mark")).toHaveCount(0);
});

test("names are kept whole, and one in Hebrew does not reverse the line", async ({ page, device, server }) => {
  const room = await server.createRoom(bridge);
  await server.join(room.code, { token: room.token });
  for (const name of ["דנה", "נועם", "Ada"])
    await (await server.join(room.code, { name })).request({ type: "take_seat" });
  const projector = await device(`${room.page}/projector`, PROJECTOR);
  const names = projector.locator(".projector-queue bdi");
  await expect(names).toHaveCount(3);
  const lefts = await names.evaluateAll((all) => all.map((name) => name.getBoundingClientRect().left));
  expect(lefts).toEqual([...lefts].sort((a, b) => a - b));

  await page.goto(room.page);
  await rename(page, "लक्ष्मीनारायण कृष्णस्वामी");
  await expect.poll(() => myName(page)).toBe("लक्ष्मीनारायण कृष्णस्वामी");
});

test("with all storage blocked, a reload keeps the member", async ({ device, server }) => {
  const room = await server.createRoom();
  const page = await device("about:blank", PHONE);
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  });
  await page.goto(room.page);
  await expectLive(page);
  const name = await myName(page);
  await page.reload();
  await expectLive(page);
  expect(await myName(page)).toBe(name);
});

test("a host who is alone is asked once to save their link", async ({ page, device, server }) => {
  await page.goto((await server.createRoom()).hostPage);
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save the link").click()]);
  const saved = Buffer.concat(await (await file.createReadStream()).toArray()).toString();
  await page.reload();
  await roomState(page);
  await expect(button(page, "Save the link")).toBeHidden();
  await expect(region(await device(saved.match(/\S+#host=\S+/)?.[0] ?? ""), "Host tools")).toBeVisible();
});

test("the player and the projector keep their screens awake, and a spectator does not", async ({ device, server }) => {
  const room = await server.createRoom();
  const expected = { [room.hostPage]: "screen", [`${room.page}/projector`]: "screen", [room.page]: undefined };
  for (const [address, lock] of Object.entries(expected)) {
    const page = await device("about:blank");
    await page.addInitScript(() => {
      const request = async (kind: string) => void Object.assign(document.body.dataset, { lock: kind });
      Object.defineProperty(navigator, "wakeLock", { value: { request } });
    });
    await page.goto(address);
    await expectLive(page);
    await expect.poll(() => page.evaluate(() => document.body.dataset.lock)).toBe(lock);
  }
});
