import { button, cell, expectCell, expectNoSidewaysScroll, roomState } from "./board-helpers";
import { bridge, click, closeDialog, connection, expectLive, list, press, region, rename } from "./room-helpers";
import { expect, expectAccessible, gridroom, PHONE, test } from "./support";

test.use({ reducedMotion: "no-preference" });

for (const store of ["file", "redis"] as const) {
  test(`three friends play on through a killed server, on the ${store} store`, async ({ startServer, device }) => {
    const server = await startServer({ store });
    const player = await device((await server.createRoom(bridge)).hostPage);
    await rename(player, "Ada");
    await player.getByRole("button", { name: /^Invite/ }).click();
    const link = await player.getByLabel("Room link", { exact: true }).inputValue();
    await closeDialog(player);
    const editor = await device(link);
    const watcher = await device(link, PHONE);
    const pages = [player, editor, watcher];
    const allSee = (row: number, col: number, holds: string) =>
      Promise.all(pages.map((page) => expectCell(page, row, col, holds)));

    await rename(editor, "Ben");
    await click(editor, "Edit", "Clear row");
    await press(player, "w");
    await cell(editor, 6, 1).click();
    await allSee(6, 4, "water");
    await editor.getByLabel("Command").fill("l 6 4 5");
    await editor.keyboard.press("Enter");
    await click(editor, "Remove log");
    await cell(editor, 5, 1).click();
    await allSee(5, 0, "water");
    await press(player, "ww");
    await allSee(5, 4, "frog on log");
    await expect(list(watcher, "Playing")).toHaveText("Ada");
    await expect(list(watcher, "Editing")).toHaveText("Ben");
    await expect(region(watcher, "Activity")).toContainText(/Ada moved.*Ben removed.*Ben cleared row 6/);

    let loads = 0;
    for (const page of pages) page.on("load", () => loads++);
    await server.kill("SIGKILL");
    for (const page of pages) await expect(connection(page)).toHaveText("Reconnecting");
    await server.start();
    await expectLive(...pages);
    await allSee(5, 4, "frog on log");

    await cell(editor, 5, 8).click();
    await allSee(5, 7, "water");
    await press(player, "wwwww");
    for (const page of pages) await expect(region(page, "Result")).toContainText("Won in 8 moves");
    expect(loads).toBe(0);

    // The river that they built together is the one they play again.
    await click(player, "Play again");
    await allSee(8, 4, "frog on bank");
    await allSee(5, 0, "water");
  });
}

test("the maze is won by keyboard, and lost against a wall", async ({ page, server }) => {
  await page.goto((await server.createRoom({ game: "maze" })).hostPage);
  await expectLive(page);
  await press(page, gridroom(["solve", "maze"]).trim());
  await expect(region(page, "Result")).toContainText("Won in 30 moves");
  await expect(page.getByRole("img", { name: "Snow White: yes" })).toBeVisible();
  await expectAccessible(page);

  await expect(button(page, "Play again")).toBeFocused();
  await expect(button(page, "Play again")).toBeEnabled();
  await page.keyboard.press("Enter");
  await expectCell(page, 1, 1, "prince on floor");
  await press(page, "a");
  await expect(region(page, "Result")).toContainText("Game overThe prince walked into a wall");
  await expectAccessible(page);
});

test("a guest wins a survival map on a phone's pad, and is offered a new map first", async ({ server, device }) => {
  const room = await server.createRoom({ game: "survival", options: { seed: 7 } });
  const host = await server.join(room.code, { token: room.token });
  const mapOf = () => JSON.stringify(host.state.rows);
  await host.request({ type: "leave_seat" });
  const firstMap = mapOf();

  const phone = await device(room.page, PHONE);
  await button(phone, "Play").tap();
  const directions: Record<string, string> = { w: "up", a: "left", s: "down", d: "right" };
  await expect(button(phone, "Move down")).toBeInViewport({ ratio: 1 });
  await expect(phone.getByRole("grid")).toBeInViewport({ ratio: 1 });
  for (const move of gridroom(["solve", "survival", "--seed", "7"]).trim()) {
    await button(phone, `Move ${directions[move]}`).tap();
  }
  await expect(region(phone, "Result")).toContainText("Victory!");
  await expectCell(phone, 3, 3, "mine");
  await expectNoSidewaysScroll(phone);

  await expect(region(phone, "Result").getByRole("button")).toHaveText(["Play a new map", "Same map", "Replay"]);
  await button(phone, "Play a new map").tap();
  await expectCell(phone, 0, 1, "player on ground");
  expect(await roomState(phone)).toMatchObject({ secrets: "hidden", height: 10, width: 10 });
  // An answer comes after the state that it follows.
  await host.request({ type: "leave_seat" });
  expect(mapOf()).not.toBe(firstMap);
});

test("a student's first load is under 100 KB, sent compressed", async ({ page, server }) => {
  const sizes: Promise<{ url: string; sent: number }>[] = [];
  page.on("requestfinished", (request) => {
    const measure = async () => ({
      url: request.url(),
      sent: (await request.sizes()).responseBodySize,
    });
    sizes.push(measure());
  });
  await page.goto((await server.createRoom()).page, { waitUntil: "networkidle" });
  await expectLive(page);
  const files = await Promise.all(sizes);
  expect(files.map(({ url }) => url)).toContainEqual(expect.stringMatching(/assets\/main-\w+\.js$/));
  expect(files.reduce((sum, { sent }) => sum + sent, 0)).toBeLessThan(100_000);
});
