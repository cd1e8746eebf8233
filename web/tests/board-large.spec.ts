import type { Page } from "@playwright/test";
import type { GameInfo } from "../src/protocol";
import { button, cell, dragFinger, expectCell, expectNoSidewaysScroll, middleOf, roomState } from "./board-helpers";
import { expect, expectAccessible, PHONE, test } from "./support";

test.use({ reducedMotion: "no-preference" });

const rows = Array.from({ length: 200 }, (_, row) => ({ 0: ".P", 199: "E." })[row] ?? "..");
const field = { game: "survival", level: rows.map((row) => row.padEnd(200, ".")).join("\n") };

const scrolled = (page: Page) => page.getByRole("grid").evaluate((grid) => [grid.scrollLeft, grid.scrollTop]);

test("a 200 by 200 map follows the player, and holds only what is in view", async ({ page, device, server }) => {
  const room = await server.createRoom(field);
  await page.goto(room.hostPage);
  const phone = await device(room.page, PHONE);
  await expectCell(page, 0, 1, "player on ground");
  await page.keyboard.type("sd".repeat(25));

  for (const viewer of [page, phone]) {
    await expectCell(viewer, 25, 26, "player on ground");
    await expect(cell(viewer, 25, 26)).toBeInViewport({ ratio: 0.9 });
    expect(await viewer.locator(".board *").count()).toBeLessThan(400);
    await expectNoSidewaysScroll(viewer);
  }
  await expectAccessible(phone);
});

test("an editor pans away, edits there, and is not pulled back by moves", async ({ page, device, server }) => {
  const room = await server.createRoom({ ...field, settings: { editing: "open" } });
  await page.goto(room.hostPage);
  const editor = await device(room.page);
  await button(editor, "Edit").click();
  await button(editor, "Wall").click();

  const { x, y } = await middleOf(editor.getByRole("grid"));
  await editor.mouse.move(x + 150, y + 150);
  await editor.mouse.down();
  await editor.mouse.move(x - 150, y - 100, { steps: 4 });
  await editor.mouse.up();
  await expect(button(editor, "Follow the player")).toBeEnabled();
  expect(await scrolled(editor)).toEqual([300, 250]);

  await page.keyboard.press("s");
  await expectCell(editor, 1, 1, "player on ground");
  await editor.mouse.move(x, y);
  await expect(editor.locator(".board-caption")).toHaveText(/^put \d+ \d\d #$/);
  const [, row, col] = (await editor.locator(".board-caption").innerText()).split(" ");
  await editor.mouse.click(x, y);
  const walls = async () =>
    Object.entries((await roomState(page)).rows).flatMap(([row, glyphs]) =>
      [...glyphs.matchAll(/#/g)].map(({ index }) => `${row} ${index}`),
    );
  await expect.poll(walls).toEqual([`${row} ${col}`]);

  await editor.keyboard.down("Shift");
  await editor.mouse.down();
  await editor.mouse.move(x + 2 * ((await cell(editor, 1, 1).boundingBox())?.width ?? 0), y);
  await editor.mouse.up();
  await editor.keyboard.up("Shift");
  await expect.poll(walls).toEqual([0, 1, 2].map((further) => `${row} ${Number(col) + further}`));
  expect(await scrolled(editor)).toEqual([300, 250]);

  await button(editor, "Follow the player").click();
  await expect.poll(() => scrolled(editor)).toEqual([0, 0]);
});

test("a finger pans, and the buttons zoom", async ({ device, server }) => {
  const phone = await device((await server.createRoom(field)).page, PHONE);
  const side = async () => (await cell(phone, 0, 1).boundingBox())?.width ?? 0;
  const before = await side();
  await button(phone, "Zoom out").tap();
  await expect.poll(side).toBeLessThan(before);
  await button(phone, "Zoom in").tap();
  await expect.poll(side).toBe(before);
  await expect(button(phone, "Following the player")).toBeVisible();

  const { x, y } = await middleOf(phone.getByRole("grid"));
  await dragFinger(phone, { x: x + 100, y }, { x: x - 100, y });
  await expect(button(phone, "Follow the player")).toBeEnabled();
  await expect(cell(phone, 0, 1)).not.toBeInViewport();
});

test("the ground fills the view after every zoom", async ({ page, server }) => {
  const level = rows.map((row, index) =>
    (index === 53 ? `${".".repeat(46)}P` : row.replace("P", ".")).padEnd(200, "."),
  );
  await page.goto((await server.createRoom({ game: "survival", level: level.join("\n") })).page);
  const bareCorners = () =>
    page.getByRole("grid").evaluate((grid) => {
      const view = grid.getBoundingClientRect();
      const blocks = [...grid.querySelectorAll(".board-ground canvas")].map((block) => block.getBoundingClientRect());
      const covered = (x: number, y: number) =>
        blocks.some(({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom);
      return [covered(view.left + 40, view.top + 40), covered(view.right - 20, view.bottom - 20)].filter((is) => !is);
    });
  for (const way of ["in", "out", "out", "out", "in", "in", "out", "in", "in", "out"]) {
    await button(page, `Zoom ${way}`).click({ force: true });
    await expect.poll(bareCorners).toEqual([]);
  }
});

test("a phone's help does not promise to paint where a drag pans", async ({ device, server }) => {
  const phone = await device((await server.createRoom(field)).hostPage, PHONE);
  await button(phone, "Edit").tap();
  await button(phone, "Mine").tap();
  await expect(phone.getByText("Drag pans. Tap to edit.")).toBeInViewport({ ratio: 1 });
  await expect(phone.locator(".editor-tools")).not.toContainText("drag across");
  await expect(phone.getByText("what you hide here will not show")).toBeVisible();
});

test("every built-in maze shows whole on a phone", async ({ device, server }) => {
  const { games } = (await (await fetch(`${server.url}api/games`)).json()) as { games: GameInfo[] };
  const levels = games.find(({ name }) => name === "maze")?.levels ?? [];
  expect(levels.length).toBeGreaterThanOrEqual(5);
  const phone = await device("about:blank", PHONE);
  for (const { level, state } of levels) {
    await phone.goto((await server.createRoom({ game: "maze", level })).hostPage);
    await expect(cell(phone, state.height - 1, state.width - 1)).toBeInViewport({ ratio: 0.9 });
  }
});
