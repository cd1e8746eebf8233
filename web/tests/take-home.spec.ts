// Take home and the replay are about the game on the screen.
import { button, expectCell } from "./board-helpers";
import { bridge, click, closeDialog, dialog, download, expectDoorstep, region, toast } from "./room-helpers";
import { inspect } from "./screen-helpers";
import { expect, expectAccessible, gridroom, PHONE, test } from "./support";

const MAZE = { game: "maze", level: "######\n#P  E#\n###M##\n#S   #\n######" };

test("each game of a room can be taken home and replayed", async ({ page, server, device }) => {
  const room = await server.createRoom(bridge);
  const host = await server.join(room.code, { token: room.token });
  await host.play("w");
  await host.request({ type: "load", ...MAZE });
  await host.play("a");
  await host.request({ type: "restart" });
  await host.play("dd");
  await page.goto(room.hostPage);
  await expect(region(page, "Result")).toContainText("A monster saw the prince");
  await click(page, "Replay");
  await expect(region(page, "Timeline")).toContainText("Step 4 of 6");
  await click(page, "Back to live", "Play again", "Lock", "Take home");

  await expect(dialog(page)).toContainText("gridroom play maze --level maze-start.txt < maze-input.txt");
  await expect(dialog(page)).toContainText("this link works only in browsers that have already joined");
  expect(await download(page, "Download the input")).toBe("d\nd\n");
  expect(await download(page, "Download the level")).toContain("#P  E#");
  await expectAccessible(page);
  await page.getByLabel("Which game").selectOption({ index: 0 });
  await expect(dialog(page)).toContainText("gridroom play frogger < frogger-input.txt");
  expect(await page.getByLabel("Replay link", { exact: true }).inputValue()).toMatch(/replay\?game=0$/);
  await closeDialog(page);

  await host.request({ type: "configure", settings: { locked: false } });
  await host.request({ type: "load", game: "survival", options: { seed: 7 } });
  await click(page, "Take home");
  await expect(dialog(page)).toContainText("The board on the screen. It has none of the hidden cells");

  const replay = await device(`${room.page}/replay`);
  await expect(region(replay, "Timeline")).toContainText("Step 4 of");
  await replay.getByLabel("Which game").selectOption({ index: 0 });
  await click(replay, "Step forward");
  await expectCell(replay, 7, 4, "frog on log");
  await expect(button(replay, "Open my own copy")).toBeEnabled();
  await click(replay, "Take home");
  expect(await download(replay, "Download the input")).toMatch(/\nw\n$/);
  const copy = await device(`${room.page}/replay?game=0`);
  await click(copy, "Step forward");
  await expectCell(copy, 7, 4, "frog on log");
  await click(copy, "Take home");
  await click(dialog(copy), "Open my own copy");
  await expect(region(copy, "Host tools")).toBeVisible();
  await expectCell(copy, 7, 4, "frog on log");

  const { seq } = await host.request({ type: "leave_seat" });
  await closeDialog(replay);
  await expect(region(replay, "Timeline")).toContainText(`of ${seq}`);
  await fetch(`${server.url}api/rooms/${room.code}`, {
    method: "DELETE",
    headers: { Authorization: `Bearer ${room.token}` },
  });
  await expectDoorstep(replay, "This room has ended");
});

test("the input and the output are of one step of one game", async ({ server, device }) => {
  const room = await server.createRoom(bridge);
  const host = await server.join(room.code, { token: room.token });
  await host.play("w");
  const phone = await device(room.page, PHONE);
  await click(phone, "Take home");
  const input = await download(phone, "Download the input");
  await host.play("w");
  await host.request({ type: "poll_open", kind: "move" });
  await expect(toast(phone)).toHaveText("A poll is open. Close this to vote");
  await host.request({ type: "poll_cancel" });
  await expect(dialog(phone)).toContainText("These files stay at step 1");
  await inspect(phone, "take-home");
  expect(await download(phone, "Download the expected output")).toBe(gridroom(["play", "frogger"], input));
  await click(phone, "Take the latest step instead");
  expect(await download(phone, "Download the input")).toBe(`${input}w\n`);
  await closeDialog(phone);

  await host.request({ type: "load", game: "survival", options: { seed: 7 } });
  await host.request({ type: "leave_seat" });
  const { hint } = await host.request({ type: "hint" });
  await host.request({ type: "take_seat" });
  await host.play(hint?.moves ?? "");
  await phone.goto(room.hostPage);
  await phone.getByRole("button", { name: /^Continue as the host/ }).click();
  await click(phone, "Take home");
  const output = await download(phone, "Download the expected output");
  await closeDialog(phone);
  await click(phone, "Play a new map");
  await expect(region(phone, "Result")).toBeHidden();
  await click(phone, "Take home");
  expect(await download(phone, "Download the expected output")).toBe(output);
});
