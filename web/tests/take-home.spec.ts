// Take home and the replay are about the game on the screen.
import { button, expectCell } from "./board-helpers";
import { bridge, click, closeDialog, dialog, download, expectDoorstep, region } from "./room-helpers";
import { expect, expectAccessible, test } from "./support";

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
