import type { Page } from "@playwright/test";
import { button, cell, dragFinger, expectCell, middleOf, RIVER, roomState } from "./board-helpers";
import { expect, expectAccessible, PHONE, type Server, test } from "./support";

const river = { game: "frogger", level: RIVER };
const caption = (page: Page) => page.locator(".board-caption");

async function startEditing(page: Page, server: Server, room: object, tool: string) {
  await page.goto((await server.createRoom(room)).hostPage);
  await button(page, "Edit").click();
  await button(page, tool).click();
}

test("a drag previews a log and lays it, unless it ends off the board", async ({ page, server }) => {
  await startEditing(page, server, river, "Log");
  await cell(page, 1, 0).hover();
  await page.mouse.down();
  await cell(page, 1, 3).hover();
  await page.mouse.move(2, 2);
  await page.mouse.up();

  await cell(page, 4, 6).hover();
  await page.mouse.down();
  await cell(page, 5, 2).hover();
  await expect(caption(page)).toHaveText("l 4 2 6");
  await expect(page.locator(".preview")).toHaveCount(5);
  await expectAccessible(page);
  await page.mouse.up();
  await expectCell(page, 4, 2, "log");
  expect((await roomState(page)).rows).toMatchObject({ 1: "~~~~~~~~~", 4: "~~LLLLL~~" });
});

test("each Frogger tool does what its preview showed", async ({ page, server }) => {
  await startEditing(page, server, river, "Log");
  const edits = [
    { tool: "Remove log", row: 5, col: 3, command: "r 5 3", cells: 3, result: "water" },
    { tool: "Clear row", row: 3, col: 2, command: "c 3", cells: 9, result: "water" },
    { tool: "Turtle", row: 6, col: 4, command: "t 6 4", cells: 1, result: "turtle" },
    { tool: "Bug", row: 6, col: 4, command: "b 6 4", cells: 1, result: "bug facing right on turtle" },
  ];
  for (const { tool, row, col, command, cells, result } of edits) {
    await button(page, tool).click();
    await cell(page, row, col).hover();
    await expect(caption(page)).toHaveText(command);
    await expect(page.locator(".preview")).toHaveCount(cells);
    await cell(page, row, col).click();
    await expectCell(page, row, col, result);
  }
  expect((await roomState(page)).rows).toMatchObject({ 3: "~~~~~~~~~", 5: "~~~~~~LL~" });
});

test("an edit that will be refused says so beforehand, and the server has the last word", async ({ page, server }) => {
  await startEditing(page, server, river, "Remove log");
  await page.keyboard.press("w");
  await expectCell(page, 7, 4, "frog on log");
  await cell(page, 7, 5).hover();
  await expect(caption(page)).toHaveText("r 7 5 · the frog is on this log");
  await expect(page.locator(".preview[data-kind=refused]")).toHaveCount(3);
  await cell(page, 7, 5).click();
  await expect(page.getByRole("alert").filter({ hasText: "The frog is on that log" })).toBeVisible();
});

test("a log is laid by keyboard alone", async ({ page, server }) => {
  await startEditing(page, server, river, "Log");
  const grid = page.getByRole("grid");
  while (!(await grid.evaluate((element) => element === document.activeElement)))
    await page.keyboard.press("Shift+Tab");
  for (const key of ["ArrowUp", "ArrowUp", "Enter", "ArrowLeft", "Escape", "Enter", "ArrowRight", "ArrowRight"]) {
    await page.keyboard.press(key);
  }
  await expect(caption(page)).toHaveText("l 6 3 5");
  await page.keyboard.press("Enter");
  await expectCell(page, 6, 5, "log");
  const { rows, stats } = await roomState(page);
  expect([rows[6], stats.turns]).toEqual(["~~~LLL~~~", 0]);
});

test("a finger lays a log and taps a turtle without moving the frog", async ({ device, server }) => {
  const phone = await device("about:blank", PHONE);
  await startEditing(phone, server, river, "Log");
  await phone.getByRole("grid").scrollIntoViewIfNeeded();
  await dragFinger(phone, await middleOf(cell(phone, 6, 1)), await middleOf(cell(phone, 6, 5)));
  await expectCell(phone, 6, 5, "log");
  await button(phone, "Turtle").tap();
  await cell(phone, 6, 7).tap();
  await expectCell(phone, 6, 7, "turtle");
  const { rows, stats } = await roomState(phone);
  expect([rows[6], stats.turns]).toEqual(["~LLLLL~T~", 0]);
});

test("the maze's tools paint, move and erase, and pass over the prince", async ({ page, server }) => {
  await startEditing(page, server, { game: "maze" }, "Wall");
  await cell(page, 1, 4).dragTo(cell(page, 1, 1));
  await expectCell(page, 1, 2, "wall");
  const edits = [
    ["Erase", 1, 3, "floor"],
    ["Weapon", 1, 6, "weapon"],
    ["Snow White", 1, 7, "Snow White"],
    ["Exit", 1, 8, "exit"],
    ["Monster", 3, 4, "monster facing right on floor"],
  ] as const;
  for (const [tool, row, col, result] of edits) {
    await button(page, tool).click();
    await cell(page, row, col).click();
    await expectCell(page, row, col, result);
  }
  expect((await roomState(page)).rows[1]).toBe("# # # WSE  ");
});

test("survival's tools place every tile", async ({ page, server }) => {
  const field = { game: "survival", level: ".P....\n......\n#...E.", options: { mines: "visible" } };
  await startEditing(page, server, field, "Erase");
  await cell(page, 2, 0).click();
  for (const [col, tool] of ["Wall", "Mine", "First aid", "Exit"].entries()) {
    await button(page, tool).click();
    await cell(page, 1, col).click();
  }
  await expectCell(page, 1, 3, "exit");
  expect((await roomState(page)).rows).toEqual({ 0: "......", 1: "#X+E..", 2: "......" });
});

test("a typed command is cleared once it is stored, and kept if it is refused", async ({ page, server }) => {
  await startEditing(page, server, river, "Log");
  const box = page.getByRole("textbox", { name: "Command" });
  await box.fill("r 4 3");
  await box.press("Enter");
  await expect(box).toHaveAccessibleDescription(/no log/);
  await expect(box).toHaveValue("r 4 3");
  await box.fill("r 5 3");
  await box.press("Enter");
  await expectCell(page, 5, 3, "water");
  await expect(box).toHaveValue("");
});

test("the maze's previews know the maze's refusals", async ({ page, server }) => {
  await startEditing(page, server, { game: "maze" }, "Monster");
  await cell(page, 1, 9).hover();
  await expect(caption(page)).toHaveText("put 1 9 M · it would see the prince");
  await cell(page, 4, 1).hover();
  await expect(caption(page)).toHaveText("put 4 1 M");
  await button(page, "Erase").click();
  await cell(page, 7, 9).hover();
  await expect(caption(page)).toHaveText("erase 7 9 · it can only be moved");

  await cell(page, 4, 3).hover();
  await page.mouse.down();
  await cell(page, 4, 8).hover();
  await expect(caption(page), "bare floor is passed over").toHaveText("erase 4 5 and 1 more");
});
