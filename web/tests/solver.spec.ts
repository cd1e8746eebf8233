import { expectCell } from "./board-helpers";
import { bridge, click, region } from "./room-helpers";
import { expect, test } from "./support";

test("an editor sees whether the board can still be won", async ({ page, server }) => {
  const room = await server.createRoom(bridge);
  const player = await server.join(room.code, { token: room.token });
  await page.goto(room.page);
  await click(page, "Edit");
  const outlook = page.getByRole("status", { name: "Outlook" });
  await expect(outlook).toHaveText("Can be won in 8 moves");
  await player.play("w");
  await expect(outlook).toHaveText("Can be won in 7 moves");
  await page.getByLabel("Command").fill("c 3");
  await page.keyboard.press("Enter");
  await expect(outlook).toContainText("Cannot be won");
  await player.request({ type: "undo" });
  await expect(outlook).toHaveText("Can be won in 7 moves");
  await expect(outlook).toHaveAttribute("aria-busy", "false");
});

test("the outlook comes back after a turn in the seat, and after a loss is undone", async ({ page, server }) => {
  const room = await server.createRoom({ game: "survival", level: ".P....\n......\n.X..E." });
  const host = await server.join(room.code, { token: room.token });
  await page.goto(room.hostPage);
  await click(page, "Edit");
  await expect(region(page, "Your controls")).toContainText("what you hide here will not show");
  const outlook = page.getByRole("status", { name: "Outlook" });
  for (let turn = 0; turn < 2; turn++) {
    await host.request({ type: "leave_seat" });
    await expect(region(page, "People")).toContainText("The seat is free");
    await click(page, "Edit");
    await expect(outlook).toHaveText("Can be won in 5 moves");
    await host.request({ type: "take_seat" });
    await expect(outlook).toBeHidden();
  }

  await host.request({ type: "load", game: "maze", level: "#####\n#PSE#\n#####" });
  await click(page, "Edit");
  await expect(outlook).toHaveText("Can be won in 2 moves");
  await host.play("a");
  await expect(region(page, "Result")).toContainText("Game over");
  await click(page, "Undo");
  await expect(outlook).toHaveText("Can be won in 2 moves");
  await expect(outlook).toHaveClass(/good/);
});

test("the host sees a hint alone, and plays the solution while a student has the seat", async ({
  page,
  server,
  device,
}) => {
  const room = await server.createRoom(bridge);
  const student = await server.join(room.code);
  await student.request({ type: "take_seat" });
  const projector = await device(`${room.page}/projector`);
  await page.goto(room.hostPage);
  await click(page, "Watch", "Hint");
  const hint = region(page, "Hint");
  await expect(hint).toContainText("It can be won in 8 moves.");
  await expect(page.locator(".hint-path")).toBeAttached();
  await expect(projector.locator(".hint-path")).not.toBeAttached();

  await click(hint, "One step");
  await expectCell(projector, 7, 4, "frog on log");
  await expect(hint).toContainText("7 moves");
  await student.play("d");
  await expect(hint).toContainText("8 moves");
  await click(hint, "Play all");
  await expect(region(projector, "Result")).toContainText("Won in 10 moves");
  await expect(hint).toBeHidden();
});

test("a hint for a board that cannot be won says so", async ({ page, server }) => {
  await page.goto((await server.createRoom()).hostPage);
  await click(page, "Hint");
  await expect(region(page, "Hint")).toContainText("It cannot be won.");
  await expect(region(page, "Hint").getByRole("button")).toHaveCount(0);
});
