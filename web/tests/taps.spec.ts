// A tap or a key does what the person meant, however the page changes under it.
import type { Page } from "@playwright/test";
import { button, dragFinger, expectCell, middleOf, RIVER, roomState } from "./board-helpers";
import { bridge, click, dialog, expectLive, list, press, region, toast } from "./room-helpers";
import { expect, PHONE, test } from "./support";

test.use({ reducedMotion: "no-preference" });

/** Holds a key for longer than it takes to cross any board here. */
async function hold(page: Page, key: string) {
  for (let repeat = 0; repeat < 8; repeat++) {
    await page.keyboard.down(key);
    await page.waitForTimeout(120);
  }
  await page.keyboard.up(key);
}

test("a held key stops short of harm, and after a death", async ({ page, server }) => {
  const room = await server.createRoom({ game: "frogger", level: RIVER });
  const host = await server.join(room.code, { token: room.token });
  await page.goto(room.hostPage);
  await expectLive(page);
  await hold(page, "ArrowUp");
  await expectCell(page, 7, 4, "frog on log");
  await hold(page, "ArrowUp");
  await expectCell(page, 8, 4, "frog on bank");
  expect((await roomState(page)).stats).toEqual({ lives: 2, turns: 2 });

  await host.request({ type: "load", game: "maze", level: "#####\n#P  #\n#S#E#\n#####" });
  await expectCell(page, 1, 1, "prince on floor");
  await hold(page, "ArrowRight");
  await expectCell(page, 1, 3, "prince on floor");
  expect((await roomState(page)).status).toBe("playing");
});

test("tapping on after the end of a game restarts nothing", async ({ server, device }) => {
  const room = await server.createRoom({ game: "frogger" });
  const phone = await device(room.hostPage, PHONE);
  const up = await middleOf(button(phone, "Move up"));
  await expectLive(phone);
  for (let life = 0; life < 2; life++) await phone.touchscreen.tap(up.x, up.y);
  // Pressed from inside the page as soon as it is there, so that a slow machine cannot stretch the moment.
  const early = phone.waitForFunction(() => {
    const again = [...document.querySelectorAll("button")].find(({ textContent }) => textContent === "Play again");
    again?.click();
    return again;
  });
  await phone.touchscreen.tap(up.x, up.y);
  await early;
  await expect(button(phone, "Play again")).toBeEnabled();
  expect((await roomState(phone)).status).toBe("lost");
  await button(phone, "Play again").tap();
  await expectCell(phone, 8, 4, "frog on bank");
});

test("two thumbs on the pad both move, and a scroll that starts on it does not", async ({ server, device }) => {
  const phone = await device((await server.createRoom(bridge)).hostPage, PHONE);
  await expectLive(phone);
  const [left, up] = [await middleOf(button(phone, "Move left")), await middleOf(button(phone, "Move up"))];
  const screen = await phone.context().newCDPSession(phone);
  const thumbs = [left, up].map((point, id) => ({ ...point, id }));
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: thumbs });
  for (const thumb of thumbs) await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [thumb] });
  await expectCell(phone, 7, 3, "frog on log");

  await dragFinger(phone, up, { ...up, y: up.y - 120 });
  await expect.poll(() => phone.evaluate(() => scrollY)).toBeGreaterThan(0);
  await press(phone, "d");
  await expectCell(phone, 7, 4, "frog on log");
  expect((await roomState(phone)).stats).toEqual({ lives: 3, turns: 3 });
});

test("a host's double click is one press, and unmaking a host is asked about first", async ({ page, server }) => {
  const room = await server.createRoom({ ...bridge, name: "Teacher" });
  const [ada, ben] = [await server.join(room.code, { name: "Ada" }), await server.join(room.code, { name: "Ben" })];
  for (const student of [ada, ben]) await student.request({ type: "take_seat" });
  await page.goto(room.hostPage);
  await button(page, "Hand over to Ada").dblclick({ delay: 100 });
  await expect(list(page, "Playing")).toContainText("Ada");
  await button(page, "Lock").dblclick({ delay: 100 });
  await expect(toast(page)).toContainText("or watch the replay");
  expect(await roomState(page)).toMatchObject({ seat: { name: "Ada" }, queue_length: 1, settings: { locked: true } });
  await button(page, "Undo").click({ force: true });
  await expect(toast(page)).toHaveText("There is no move or edit to undo.");

  await button(page, "Members").dblclick();
  await page.getByLabel("Role of Ben").selectOption("host");
  await click(dialog(page), "Remove Ben");
  await expect(dialog(page)).toContainText("Their host link will stop working");
  await page.getByLabel("Role of Teacher").focus();
  await press(page, ["ArrowUp"]);
  await expect(dialog(page)).toContainText("You will lose the host tools");
  await click(dialog(page), "Keep as host");
  await expect(page.getByLabel("Role of Teacher")).toHaveValue("host");
  await page.getByLabel("Role of Teacher").selectOption("editor");
  await click(dialog(page), "Change to editor");
  await expect(region(page, "Host tools")).toBeHidden();

  let copies = 0;
  page.on("request", (request) => (copies += Number(request.method() === "POST")));
  await click(page, "Take home");
  await button(page, "Open my own copy").dblclick({ delay: 100 });
  await expect(region(page, "Host tools")).toBeVisible();
  expect(copies).toBe(1);
});
