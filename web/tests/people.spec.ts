import { button, expectCell, expectNoSidewaysScroll, roomState } from "./board-helpers";
import {
  bridge,
  click,
  closeDialog,
  dialog,
  expectDoorstep,
  expectLive,
  list,
  myName,
  press,
  region,
  rename,
  toast,
} from "./room-helpers";
import { expect, expectAccessible, PHONE, test } from "./support";

test("the host removes one of two people of the same name, and locks them out", async ({ page, server, device }) => {
  const room = await server.createRoom(bridge);
  await page.goto(room.hostPage);
  const namesake = await server.join(room.code, { name: "Sam" });
  const pest = await device(room.page, PHONE);
  await rename(pest, "Sam");
  await click(pest, "Line up");

  await click(page, "Members");
  await page.getByLabel("Find someone by name").fill("sam");
  const rows = dialog(page).getByRole("listitem");
  await expect(rows).toHaveCount(2);
  await click(rows.filter({ hasText: "in line" }), "Remove Sam", "Remove and lock the room");
  await expectDoorstep(pest, "You were removed");
  await expectAccessible(pest);
  await expect(rows).toHaveCount(1);
  await namesake.request({ type: "take_seat" });

  await pest.reload();
  await expectDoorstep(pest, "You were removed");
  await click(pest, "Join as someone new");
  await expectDoorstep(pest, "This room is locked");
  await expectAccessible(pest);
  await closeDialog(page);
  await click(page, "Lock");
  await expect(button(page, "Lock")).toHaveAttribute("aria-pressed", "false");
  await click(pest, "Try again");
  await expectLive(pest);
});

test("the host invites an editor, turns editing off, and makes an assistant a host", async ({
  page,
  server,
  device,
}) => {
  const room = await server.createRoom({ ...bridge, settings: { editing: "invite" } });
  await page.goto(room.hostPage);
  const student = await device(room.page);
  const name = await myName(student);
  await expect(button(student, "Edit")).toBeHidden();

  await click(page, "Members");
  await page.getByLabel(`Role of ${name}`).selectOption("Editor");
  await student.getByLabel("Command").fill("c 5");
  await student.keyboard.press("Enter");
  await expectCell(student, 5, 0, "water");

  await closeDialog(page);
  await click(page, "Settings");
  await page.getByRole("radio", { name: "Hosts only" }).check();
  await expect(student.getByLabel("Command")).toBeHidden();
  await closeDialog(page);

  await click(page, "Members");
  const ownRole = page.getByLabel(`Role of ${await myName(page)}`);
  await ownRole.selectOption("Watcher");
  await expect(toast(page)).toContainText("A room always keeps a host");
  await expect(ownRole).toHaveValue("host");
  await page.getByLabel(`Role of ${name}`).selectOption("Host");
  await page.close();
  await click(student, "Undo");
  await expectCell(student, 5, 0, "log");
});

// The three share one test because each has to outlast the server's 30 seconds.
test("a player who left loses the seat, a silent one shows as away, and a throttled tab keeps it @waits", async ({
  server,
  device,
}) => {
  const [dozing, silent, left] = await Promise.all([1, 2, 3].map(() => server.createRoom(bridge)));
  const hiddenTab = await device(dozing.hostPage);
  await expectLive(hiddenTab);
  await hiddenTab.evaluate(() => {
    const latest = window.setTimeout(() => {});
    for (let timer = 0; timer < latest; timer++) clearInterval(timer);
  });
  const waiting = await server.join(dozing.code);
  await waiting.request({ type: "take_seat" });

  const host = await device(silent.hostPage);
  const link = await server.link();
  const student = await device(link.to(silent.page), PHONE);
  await click(student, "Line up");
  await host.getByRole("button", { name: /^Hand over/ }).click();
  await expect(button(student, "Move up")).toBeVisible();
  link.fail("loses requests");

  const leaver = await server.join(left.code, { token: left.token });
  const next = await device(left.page, PHONE);
  await click(next, "Line up");
  leaver.leave();
  await expect(list(next, "Playing")).toContainText("The seat passes on once they have been away for 30 seconds.");
  await expect(region(next, "Your controls")).toContainText("The player is away, and loses the seat after 30 seconds.");
  await expect(button(next, "Move up")).toBeVisible({ timeout: 45_000 });

  await expect(list(host, "Playing")).toContainText("away");
  await click(host, "Take back", "Move up");
  await expectCell(host, 7, 4, "frog on log");

  await press(hiddenTab, "w");
  await expect.poll(() => waiting.state.stats.turns).toBe(1);
  expect(waiting.you.queue_position).toBe(1);
});

test("switching to generated names takes typed ones off every screen", async ({ page, server, device }) => {
  const room = await server.createRoom(bridge);
  await page.goto(room.hostPage);
  const projector = await device(`${room.page}/projector`);
  const student = await device(room.page, PHONE);
  await rename(student, "Rude Name");
  await click(student, "Line up");
  await click(page, "Hand over to Rude Name");
  await click(student, "Move up");
  await click(page, "Timeline");
  for (const screen of [page, projector]) await expect(screen.locator("body")).toContainText("Rude Name");

  await click(page, "Settings");
  await page.getByRole("radio", { name: "Generated" }).check();
  await closeDialog(page);
  await expect(region(page, "Timeline")).toContainText("moved up");
  for (const screen of [page, projector, student]) await expect(screen.locator("body")).not.toContainText("Rude");
  await student.reload();
  expect(await myName(student)).not.toContain("Rude");
});

test("names and titles stay text, and long ones break no layout", async ({ server, device }) => {
  const name = "<img src=x onerror=a()>";
  const title = `</title><b>${"W".repeat(60)}</b>`;
  const room = await server.createRoom({ ...bridge, name, settings: { title } });
  const host = await device(room.hostPage, PHONE);
  const projector = await device(`${room.page}/projector`);
  await (await server.join(room.code, { name: "W".repeat(24) })).request({ type: "take_seat" });
  await click(host, "Move up");

  for (const page of [host, projector]) {
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
    await expect(page).toHaveTitle(`${title} · gridroom`);
    await expect(page.locator("main")).toContainText(name);
    await expect(page.locator("img, h1 b")).toHaveCount(0);
    await expectNoSidewaysScroll(page);
  }
  await expect(region(host, "Activity")).toContainText(`${name} moved`);
  await click(host, "Timeline", "Members");
  await expect(dialog(host)).toContainText(name);
  await expect(region(host, "Timeline")).toContainText(`${name} moved up`);
  await expect(host.locator("img")).toHaveCount(0);
  await expectNoSidewaysScroll(host);
});

test("thirty editors at once all get their edit, and a flood from one member holds nobody up", async ({
  page,
  server,
}) => {
  const room = await server.createRoom();
  await page.goto(room.hostPage);
  const editors = await server.crowd(room.code, 30);
  await Promise.all(editors.map((editor) => editor.request({ type: "set_role", role: "editor" })));
  const flooder = await server.join(room.code);
  const flood = Promise.allSettled(Array.from({ length: 500 }, () => flooder.request({ type: "leave_seat" })));

  await Promise.all(editors.map((editor, index) => editor.play([`t ${7 - Math.floor(index / 9)} ${index % 9}`])));
  await expect(page.getByRole("gridcell", { name: /: turtle$/ })).toHaveCount(30);
  await press(page, "w");
  await expectCell(page, 7, 4, "frog on turtle");
  expect((await flood).map(({ status }) => status)).toContain("rejected");
});

test("a host clears the line, and sends away those who joined after a moment", async ({ page, server, device }) => {
  const room = await server.createRoom(bridge);
  const bot = await server.join(room.code);
  await bot.request({ type: "take_seat" });
  const late = await device(room.page);
  await page.goto(room.hostPage);
  await click(page, "Clear line", "Clear 1 place");
  await expect(region(late, "Activity")).toContainText("cleared the line");
  await expect(list(page, "Waiting")).toBeHidden();

  await click(page, "Members", "Send newcomers away");
  await expect(dialog(page)).toContainText("at least 2 members");
  await page.getByLabel("this many past minutes").fill("0.0001");
  await expect(dialog(page)).not.toContainText("at least");
  await page.getByLabel("this many past minutes").fill("10");
  await click(page, "Remove them and lock the room");
  await expectDoorstep(late, "You were removed");
  await expect(dialog(page)).toContainText("Removed 2 members, and the room is locked");
  await expect.poll(async () => (await roomState(page)).settings.locked).toBe(true);
});
