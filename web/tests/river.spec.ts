import type { Page } from "@playwright/test";
import { button, cell, expectCell, middleOf } from "./board-helpers";
import { aim, run } from "./match-helpers";
import { click, download, expectLive, press, region } from "./room-helpers";
import { expect, expectAccessible, gridroom, test } from "./support";

const level = `o~o~o~o~o\n${"~~~~~~~~~\n".repeat(4)}B~~~~~~~~\n~~~~~~~~~\n~~~LLL~~~\nxxxxFxxxx\nmoving: yes`;

/** Stops each animation of the board as it starts, so that a test can look at any moment of it on any machine. */
const holdAnimations = (page: Page) =>
  page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...args) {
      const animation = animate.apply(this, args);
      animation.pause();
      return animation;
    };
  });

/** The columns in which row 7's first cell, the bug's two pictures and the frog are drawn, at a share of the move. */
const columnsAt = (page: Page, share: number) =>
  page.locator(".board-art").evaluate((art, share) => {
    for (const animation of art.getAnimations({ subtree: true })) {
      if (animation.playState === "paused")
        animation.currentTime = share * Number(animation.effect?.getTiming().duration);
    }
    const { left, width } = art.getBoundingClientRect();
    const column = (element: Element) =>
      Math.round((90 * (element.getBoundingClientRect().left - left)) / width) / 10 + 0;
    const strip = art.querySelectorAll("canvas")[7];
    return [strip ? column(strip) + 1 : Number.NaN, ...[...art.querySelectorAll(".piece .sprite")].map(column)];
  }, share);

test("rows slide and wrap with the frog aboard, and slide back on undo and in the timeline", async ({
  server,
  device,
}) => {
  const room = await server.createRoom({ game: "frogger", level });
  const page = await device(room.hostPage, { reducedMotion: "no-preference" });
  const calm = await device(room.page);
  await expectLive(page, calm);
  await Promise.all([holdAnimations(page), holdAnimations(calm)]);
  const [stepped, halfSlid] = [140 / 320, 230 / 320];

  await press(page, "w");
  await expectCell(page, 7, 3, "frog on log, moving left");
  await expectCell(page, 5, 8, "bug facing right on log, moving left");
  expect(await columnsAt(page, stepped)).toEqual([1, 9, 0, 4]);
  expect(await columnsAt(page, halfSlid)).toEqual([0.5, 8.5, -0.5, 3.5]);
  expect(await columnsAt(page, 1)).toEqual([0, 8, -1, 3]);
  await expectCell(calm, 7, 3, "frog on log, moving left");
  expect(await columnsAt(calm, halfSlid), "with reduced motion").toEqual([0, 8, -1, 3]);

  await click(page, "Undo");
  await expectCell(page, 8, 4, "frog on bank");
  expect(await columnsAt(page, 1 - halfSlid)).toEqual([-0.5, -0.5, 8.5, 3.5]);
  expect(await columnsAt(page, 1)).toEqual([0, 0, 9, 4]);

  await click(page, "Timeline", "First step");
  await expect(page.getByRole("slider", { name: "Step" })).toHaveValue("0");
  await expectCell(page, 8, 4, "frog on bank");
  await click(page, "Step forward");
  await expectCell(page, 7, 3, "frog on log, moving left");
  expect(await columnsAt(page, halfSlid)).toEqual([0.5, 8.5, -0.5, 3.5]);
  await click(page, "Step back");
  await expectCell(page, 8, 4, "frog on bank");
  expect(await columnsAt(page, 1 - halfSlid)).toEqual([-0.5, -0.5, 8.5, 3.5]);
});

test("a newcomer's river moves, and can be edited, stopped and taken home", async ({ page, server }) => {
  await page.goto(server.url);
  await click(page, "Play Frogger");
  await expectLive(page);
  await press(page, "w");
  await expectCell(page, 7, 3, "frog on log, moving left");

  await click(page, "Edit", "Superbug");
  const { x, y } = await middleOf(cell(page, 1, 0));
  await page.mouse.click(x, y);
  await expectCell(page, 1, 0, "superbug on log, moving left");
  const moves = page.getByLabel("The river moves with each hop");
  await expect(moves).toBeChecked();
  await expectAccessible(page);
  await moves.click();
  await expectCell(page, 7, 3, "frog on log");
  await expect(moves).not.toBeChecked();

  await button(page, "Take home").click();
  expect(await download(page, "Download the input")).toContain("g 1\nw\ng 0\nz 1 0\n");
});

test("a builder's aim rides its row", async ({ server, device }) => {
  const room = await server.createRoom({
    game: "frogger",
    level: gridroom(["level", "frogger", "--builtin=downstream"]),
  });
  const [runner, builder] = [await device(room.hostPage), await device(room.page)];
  await expectLive(runner, builder);
  await click(runner, "Match");
  await expect(region(runner, "Players").getByRole("checkbox")).toHaveCount(2);
  await runner.getByRole("checkbox", { name: "A new board" }).click();
  await expect(region(builder, "The board")).toContainText("Every round is on this board.");
  await click(runner, "Start the match");
  await click(builder, "Bug");
  await expect(await aim(builder, 1, 5)).toContainText("Ready");
  await run(runner, "ww");
  await expectCell(runner, 1, 3, "bug facing right on log, moving left");
});
