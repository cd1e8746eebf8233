// What a page states is so, also after a reload or a gap in the connection.
import { button, cell, expectCell, middleOf, roomState } from "./board-helpers";
import { bridge, click, closeDialog, dialog, expectLive, list, myName, region, toast } from "./room-helpers";
import { inspect } from "./screen-helpers";
import { expect, PHONE, test } from "./support";

const FIELD = { game: "survival", level: ".P....\n......\n.X..E." };

test("an editor who takes the seat keeps nothing of the mines, and is told what they may do", async ({
  page,
  server,
}) => {
  const room = await server.createRoom(FIELD);
  const host = await server.join(room.code, { token: room.token });
  const guest = await server.join(room.code);
  await host.request({ type: "leave_seat" });
  await page.goto(`${room.page}#host=${guest.token}`);
  await expect(region(page, "Your controls")).toContainText("by a host's invitation, since editors see the hidden");

  await host.request({ type: "set_role", member: guest.id, role: "editor" });
  await expect(toast(page)).toHaveText("You can now edit the board");
  await host.play(["put 2 5 X"]);
  await expect(region(page, "Activity")).toContainText("put a mine at row 2, column 5");
  await click(page, "Play");
  await expect(region(page, "Activity")).toContainText("edited the board");
  await expect(page.locator("body")).not.toContainText("a mine at");

  await host.request({ type: "set_role", member: guest.id, role: "spectator" });
  await expect.poll(async () => (await roomState(page)).roles?.[guest.id]).toBeUndefined();
  await host.request({ type: "set_role", member: guest.id, role: "editor" });
  await expect(toast(page)).toHaveText("You can edit the board once you leave the seat");

  await host.request({ type: "set_role", member: guest.id, role: "spectator" });
  await host.request({ type: "configure", settings: { editing: "off" } });
  await click(page, "Watch");
  await expect(region(page, "Your controls")).toContainText("Only hosts edit in this room.");
  await host.request({ type: "set_role", member: guest.id, role: "editor" });
  await expect(toast(page).last()).toHaveText("You are an editor, but editing is turned off for now");
});

test("the timeline never names one step over another's board", async ({ page, server }) => {
  const { code, token, hostPage } = await server.createRoom(bridge);
  const host = await server.join(code, { token });
  await host.play("wa");
  const link = await server.link();
  await page.goto(link.to(hostPage));
  await expectLive(page);
  await expect(button(page, "Undo")).toBeVisible();

  link.fail("down");
  await click(page, "Timeline");
  await expect(region(page, "Game")).toContainText("The server cannot be reached.");
  await page.getByLabel("Step", { exact: true }).fill("1");
  await expect(region(page, "Timeline")).toContainText("Step 1 has not arrived");
  await expect(button(page, "Rewind for all")).toBeDisabled();
  link.repair();
  await expectCell(page, 7, 4, "frog on log");

  await host.play("d");
  await expect(region(page, "Timeline").getByRole("listitem").last()).toContainText("moved right");
  await click(page, "Rewind for all");
  await expect.poll(() => host.state.stats.turns).toBe(1);

  // Undo keeps a repeating vote going, which a student in the timeline is brought back for.
  await click(page, "Timeline");
  await host.request({ type: "poll_open", kind: "move", seconds: 600, repeat: true });
  await expect(region(page, "Poll")).toBeVisible();
  await click(page, "Timeline");
  await expect(region(page, "Game")).toContainText("the class is voting now");
  await click(page, "Back to the vote", "Undo");
  await expect(toast(page)).toHaveText("Undone. The class votes again");
  await expect.poll(() => host.state).toMatchObject({ stats: { turns: 0 }, poll: { open: true, repeat: true } });

  await click(page, "Settings");
  await page.getByLabel("Title").fill("long ".repeat(30));
  await click(dialog(page), "Save");
  // The page's own toast may still be up behind the dialog's.
  await expect(toast(page).filter({ hasText: "shortened" })).toBeVisible();
  await closeDialog(page);

  // However often it was opened before, one Back closes it and the next leaves.
  await click(page, "Timeline");
  await page.goBack();
  await expect(region(page, "Timeline")).toBeHidden();
  await expectLive(page);
  await page.goBack();
  await expect(page).toHaveURL("about:blank");
});

test("a host's visit to a group survives a reload, and Back ends it", async ({ page, server, device }) => {
  const room = await server.createRoom(FIELD);
  const host = await server.join(room.code, { token: room.token });
  await server.crowd(room.code, 2);
  await host.request({ type: "breakout_open", size: 2 });
  const late = await device(room.page, PHONE);
  await click(late, "Join a group");
  await expect(toast(late)).toHaveText("This board is your own");

  await page.goto(room.hostPage);
  await click(page, "Visit Group 1");
  await page.reload();
  await click(page, "Hint");
  await expect(region(page, "Hint")).toContainText("You have the seat in the main room");
  await click(page, "Leave the main room's seat");
  await expect(region(page, "Hint")).toContainText("It can be won");
  await click(page, "Timeline");
  await page.goBack();
  await expect(button(page, "Timeline")).toHaveAttribute("aria-pressed", "false");
  await page.goBack();
  await expect(region(page, "Breakout groups")).toBeVisible();

  // No page opens a poll now, but a program may.
  await host.request({ type: "poll_open", kind: "move" });
  await region(late, "Poll").getByRole("button", { name: "Down" }).click();
  await expect(region(page, "Poll")).toContainText("1 vote");
  await host.request({ type: "poll_cancel" });
  await host.request({ type: "poll_open", kind: "where", command: "s" });
  await region(late, "A question about the main board").getByRole("button", { name: "row 1, column 1" }).tap();
  await expect(region(late, "Poll")).toContainText("Your answer: row 1, column 1.");
  await inspect(late, "where-in-a-group");
  await host.request({ type: "poll_cancel" });

  await click(page, "Call everyone back", "Replay a group's board");
  await expect(dialog(page).getByRole("link")).toHaveCount(2);
  await late.reload();
  await expect(late.getByRole("link", { name: "Replay your breakout board" })).toHaveAttribute("href", /\.2\/replay$/);
});

test("the line passes over the absent, and a player can leave a spoilt board", async ({ page, server, device }) => {
  const room = await server.createRoom({ game: "maze", level: "#####\n#PSE#\n#####\n#   #\n#####" });
  const host = await server.join(room.code, { token: room.token });
  const gone = await server.join(room.code, { name: "Gone" });
  await gone.request({ type: "take_seat" });
  const phone = await device(room.page, PHONE);
  await click(phone, "Line up");
  await expect(region(phone, "Your controls")).toContainText("You are number 2 in line.");
  gone.leave();
  await expect(region(phone, "Your controls")).toContainText("You are next to play.");
  await page.goto(room.hostPage);
  await expect(region(page, "People")).toContainText("Goneaway");
  await expect(button(page, "Hand over to Gone")).toBeHidden();
  await click(page, "Members");
  await expect(dialog(page)).toContainText("Gone in line, away");
  await expect(dialog(page)).toContainText(`${await myName(phone)} number 1 in line`);
  await closeDialog(page);

  await host.play(["put 3 1 E"]);
  await host.request({ type: "leave_seat" });
  await expect(region(phone, "Your controls")).toContainText("this board cannot be won");
  await click(phone, "Start without the edits");
  await expectCell(phone, 1, 3, "exit");

  await click(phone, "Move right");
  host.leave();
  await page.close();
  await click(phone, "Start again");
  await expectCell(phone, 1, 1, "prince on floor");
});

test("counts leave out the absent, however far back in line they are", async ({ page, server, device }) => {
  const room = await server.createRoom(bridge);
  await server.join(room.code, { token: room.token });
  const line = (await server.crowd(room.code, 70)).slice(0, 16);
  for (const student of line) await student.request({ type: "take_seat" });
  await page.goto(room.hostPage);
  const projector = await device(`${room.page}/projector#host=${room.token}`);
  await expect(region(projector, "Seat")).toContainText("and 13 more");
  for (const student of line.splice(13)) student.leave();
  await expect(region(projector, "Seat")).toContainText("and 10 more");
  await expect(page.getByText("68 here")).toBeVisible();
  await expect(list(page, "Watching")).toContainText("and 50 more");
  for (const student of line.slice(0, 10)) student.leave();
  await expect(region(projector, "Seat")).toContainText("3 in line");
});

test("an editor is told what a kit did, where a stroke ends, and why the tools have gone", async ({ page, server }) => {
  const level = `P+E${".".repeat(22)}\n${`${".".repeat(25)}\n`.repeat(3)}`;
  const room = await server.createRoom({ game: "survival", level, options: { mines: "visible" } });
  const host = await server.join(room.code, { token: room.token });
  await page.goto(room.hostPage);
  await expectLive(page);
  await host.play("d");
  await expect(region(page, "Activity")).toContainText("used a first-aid kit");
  await expect(region(page, "Activity")).not.toContainText("health");

  await click(page, "Edit", "Wall");
  await cell(page, 1, 0).hover();
  await page.mouse.down();
  for (const [row, col] of [
    [1, 24],
    [2, 24],
    [2, 0],
  ] as const) {
    const { x, y } = await middleOf(cell(page, row, col));
    await page.mouse.move(x, y, { steps: 25 });
  }
  await expect(page.locator(".board-caption")).toContainText("a stroke ends at 48 cells");
  await page.mouse.up();
  await expectCell(page, 2, 2, "wall");

  await host.play("d");
  await expect(page.getByText("A finished game cannot be edited.")).toBeVisible();
});

test("the overview says when a group's map is too large to show", async ({ page, server }) => {
  const room = await server.createRoom({ game: "survival", options: { height: 200, width: 200, seed: 7 } });
  const host = await server.join(room.code, { token: room.token });
  await server.crowd(room.code, 8);
  const { seq } = await host.request({ type: "breakout_open", size: 1 });
  await (await server.join(`${room.code}.${seq}.1`, { token: room.token })).request({ type: "restart", fresh: true });
  await page.goto(room.hostPage);
  await expect(page.getByText("This group's map is too large to show here.")).toHaveCount(1);
});
