// A lecturer's own program as a game. Penguin has a player and set-up commands; Orchard has neither, and two lines a row.
import type { Page } from "@playwright/test";
import { button, cell, dragFinger, expectCell, middleOf } from "./board-helpers";
import {
  click,
  closeDialog,
  connection,
  dialog,
  download,
  expectLive,
  overhear,
  press,
  region,
  toast,
} from "./room-helpers";
import { inspect } from "./screen-helpers";
import { expect, gridroom, PHONE } from "./support";
import { test } from "./support/games";

const WIDE = { viewport: { width: 1280, height: 800 } };

const messages = (page: Page) => page.getByRole("status", { name: "The program's messages" });

const stat = (page: Page, name: string) => page.locator(`[data-stat=${name}] b`);

/** The pixels of one cell of the ground, which is a canvas. */
const pixelsOf = (page: Page, row: number, col: number, columns: number) =>
  page.locator(".board-ground canvas").evaluate(
    (canvas: HTMLCanvasElement, at) => {
      const size = canvas.width / at.columns;
      return canvas
        .getContext("2d")
        ?.getImageData(at.col * size, at.row * size, size, size)
        .data.join();
    },
    { row, col, columns },
  );

test("a program is played, edited, asked about and taken home", async ({ games, startServer, device }) => {
  games.install("penguin");
  const server = await startServer(games);
  const ana = await device(server.url, PHONE);
  await ana.getByRole("radio", { name: "Penguin" }).check();
  await ana.getByRole("button", { name: "River", exact: true }).click();
  await click(ana, "Edit as text");
  await expect(ana.getByLabel("Level text")).toHaveValue(games.read("penguin/levels/river.in"));
  await ana.getByLabel("Level text").fill("f 1 1\n");
  await expect(ana.getByRole("alert").filter({ hasText: 'no line "q"' })).toBeVisible();
  await inspect(ana, "own-level", true);
  await ana.getByLabel("Level text").fill("f 7 3\r\nf 0 7\r\nh 0 0\r\nq\r\n7 0");
  await click(ana, "Open a room");
  await expectCell(ana, 7, 0, "penguin");
  const bo = await device(ana.url(), WIDE);
  await expectLive(ana, bo);

  await test.step("moves", async () => {
    const before = await ana.getByRole("grid").boundingBox();
    await dragFinger(ana, await middleOf(cell(ana, 4, 2)), await middleOf(cell(ana, 4, 6)));
    await expectCell(bo, 7, 7, "penguin");
    await expect(messages(ana)).toHaveText("Gulp! You eat a fish.");
    expect(await ana.getByRole("grid").boundingBox()).toEqual(before);
    await expect(button(ana, "Move down")).toBeInViewport({ ratio: 1 });
    await inspect(ana, "own-play");
    await click(ana, "Waddle", "A, left");
    await expectCell(ana, 7, 6, "penguin");
    await ana.keyboard.press("Shift+D");
    await expect(stat(ana, "waddles")).toHaveText("0");
    await click(ana, "Count");
    await expect(messages(bo)).toHaveText("You have eaten 1 of 2 fish.");
    await click(bo, "Raw text");
    await expect(dialog(bo)).toContainText("You have eaten 1 of 2 fish.\nCommand:");
    await closeDialog(bo);
  });

  await test.step("edits", async () => {
    await click(bo, "Edit", "Ridge");
    await cell(bo, 3, 1).click();
    await expect(bo.getByText("Choose the second cell on the board.")).toBeVisible();
    await cell(bo, 3, 3).click();
    await expectCell(ana, 3, 2, "rock");
    await click(bo, "Rock");
    await cell(bo, 7, 5).click();
    await expect(toast(bo)).toContainText("somewhere else");
    await click(bo, "Drop");
    await cell(bo, 5, 5).click();
    await expectCell(ana, 5, 5, "block");
    await bo.getByRole("textbox", { name: "Command" }).fill("X 5 5");
    await click(bo, "Run");
    await expect(bo.getByRole("textbox", { name: "Command" })).toHaveAttribute("aria-invalid", "true");
    await inspect(bo, "own-edit");
  });

  await test.step("a question about a command that names a cell", async () => {
    await click(ana, "More tools", "Predict");
    await expect(button(ana, "Hint").or(button(ana, "Match"))).toHaveCount(0);
    await click(dialog(ana), "Drop");
    await dialog(ana).getByRole("radio", { name: "60 s" }).check();
    await dialog(ana).getByRole("gridcell", { name: "row 2, column 4:" }).tap();
    await region(bo, "Poll")
      .getByRole("button", { name: /row 2.*block|block.*row 2/i })
      .first()
      .click();
    await expect(region(bo, "Poll").getByRole("timer")).toBeVisible();
    await inspect(bo, "own-question");
    await click(ana, "Close and reveal");
    await expectCell(bo, 2, 4, "block");
    await click(ana, "Put the result away");
  });

  await test.step("the end", async () => {
    await ana.keyboard.press("w");
    await ana.keyboard.press("ArrowLeft");
    await expect(region(bo, "Result")).toContainText("Victory!");
    await click(bo, "Take home");
    const input = await download(bo, "Download the input");
    expect(input).toBe("f 7 3\nf 0 7\nh 0 0\nR 3 1 3 3\nq\n7 0\nd\nA\nD\nc\nx 5 5\nx 2 4\nw\na\n");
    expect(await download(bo, "Download the expected output")).toBe(
      gridroom(["play", "penguin", ...games.flags], input),
    );
    await bo.goto(await bo.getByLabel("Replay link", { exact: true }).inputValue());
    await click(bo, "Last step", "Step back");
    await expectCell(bo, 0, 7, "penguin");
    await expect(messages(bo)).toHaveText("Gulp! You eat a fish.");
  });
});

test("a program with no player goes on until it ends, changes or is removed", async ({
  games,
  startServer,
  device,
}) => {
  test.slow();
  games.install("orchard");
  games.build("orchard");
  const server = await startServer(games);
  const room = await server.createRoom({ game: "orchard" });
  const [host, ana] = [await device(room.hostPage, WIDE), await device(room.page, PHONE)];

  async function restartServer() {
    await server.kill();
    for (const page of [host, ana]) await expect(connection(page)).not.toHaveText("Live");
    await server.start();
    await expectLive(host, ana);
  }

  await test.step("taps and choosers", async () => {
    await expect(host.getByText("Choose a cell on the board.")).toBeVisible();
    await cell(host, 4, 8).click();
    await expectCell(ana, 4, 8, "hen, grass");
    await click(host, "Carry");
    await cell(host, 4, 8).click();
    await cell(host, 2, 2).click();
    await expectCell(ana, 2, 2, "hen, grass");
    await click(host, "March", "2");
    await expectCell(ana, 1, 1, "003, path right");
    const three = await pixelsOf(ana, 1, 1, 9);
    await click(host, "Carry");
    await cell(host, 2, 2).click();
    await cell(host, 4, 8).click();
    await click(host, "March", "1");
    await expectCell(ana, 1, 1, "004, path right");
    // Neither number is listed, so the cell's glyph is the same, and only its text can have had it repainted.
    expect(await pixelsOf(ana, 1, 1, 9)).not.toBe(three);
    await click(ana, "Edit", "Swarm");
    await ana.getByLabel("Swarm, from 1 to 20").fill("17");
    await click(ana, "Go");
    await expect(stat(host, "swarm")).toHaveText("17");
    await inspect(ana, "own-layers");
  });

  await test.step("steering and breakouts", async () => {
    await click(host, "Steer");
    await host.getByLabel("None").check();
    await click(host, "Start the vote");
    await click(ana, "March 1");
    await inspect(ana, "own-steer");
    await click(host, "Close and play");
    await expect(stat(ana, "swarm")).toHaveText("13");
    await click(host, "Put the result away", "Steer");
    await host.getByLabel("None").check();
    await click(host, "Start the vote");
    await click(region(ana, "Poll"), "Carry");
    await cell(ana, 4, 8).tap();
    await cell(ana, 4, 7).tap();
    await ana.reload();
    await expect(ana.getByText("Your vote: carry (c 4 8 4 7)")).toBeInViewport();
    await inspect(ana, "own-steer-cell");
    await click(host, "Close and play");
    await expectCell(ana, 4, 7, "hen, grass");
    await inspect(ana, "own-steer-result");
    await click(host, "Put the result away", "Breakouts", "Alone");
    await expect(ana.getByRole("heading", { level: 1 })).toHaveText("Group 1");
    await click(ana, "Quit");
    await expect(region(ana, "Result").getByRole("heading")).toHaveText("The game has ended");
    await expect(ana.getByRole("main")).not.toContainText(/game is lost|Lost after/);
    await click(ana, "Play again", "Timeline");
    await expect(ana.getByLabel("Which game")).toContainText("Ended after");
    await click(ana, "Back to live", "Quit");
    await expect(host.getByRole("radio", { name: "Ended 1" })).toBeVisible();
    await inspect(host, "own-overview");
    await click(host, "Call everyone back");
  });

  await test.step("rebuilt", async () => {
    games.replace("orchard/orchard.c", "HEN_COST 20", "HEN_COST 15");
    games.build("orchard");
    await restartServer();
    await ana.reload();
    for (const page of [host, ana]) await expect(page.getByText("no longer leads to this board")).toBeVisible();
    await inspect(host, "own-changed");
    await click(host, "Restart on the new program");
    await expect(host.getByText("Choose a cell on the board.")).toBeVisible();
    await cell(host, 0, 0).click();
    await expect(stat(ana, "coins")).toHaveText("45");
  });

  await test.step("removed", async () => {
    games.remove("orchard");
    await restartServer();
    await ana.reload();
    for (const page of [host, ana]) await expect(page.getByText("has been removed from this server")).toBeVisible();
    await expectCell(ana, 0, 0, "[h], .");
    await inspect(ana, "own-removed");
    await click(ana, "Timeline", "Step back");
    await expectCell(ana, 0, 0, ".");
  });
});

test("a secret set-up stays off the player's page", async ({ games, startServer, device }) => {
  games.install("penguin");
  games.replace("penguin/game.toml", "setup_ends", "secret_setup = true\nsetup_ends");
  const server = await startServer(games);
  const page = await device(server.url, PHONE);
  await page.getByRole("radio", { name: "Penguin" }).check();
  await page.getByRole("button", { name: "River", exact: true }).click();
  await expect(button(page, "Download").or(button(page, "Edit as text"))).toHaveCount(0);
  await click(page, "Copy link");
  await page.goto(await page.getByLabel("Level link").inputValue());
  await expectCell(page, 0, 5, "not shown yet");
  const heard = overhear(page);
  await click(page, "Open a room on this level");
  await expect(messages(page)).toContainText("The set-up is secret");
  await inspect(page, "own-secret");
  expect(heard.join()).toContain('"cells"');
  expect(heard.join()).not.toMatch(/~~~|w 0 4/);
  await click(page, "Move down");
  await expectCell(page, 6, 5, "penguin");
  await expectCell(page, 0, 4, "water");
});

test("Penguin's lesson is offered with the game, and is done as homework", async ({ games, startServer, device }) => {
  test.slow();
  const teacher = await device(`${(await startServer()).url}lesson`, WIDE);
  await expect(teacher.getByRole("link", { name: /^Survival/ })).toBeVisible();
  await expect(teacher.getByRole("link", { name: /Penguin/ })).toBeHidden();
  games.install("penguin");
  await teacher.goto((await startServer(games)).url);
  await teacher.getByRole("link", { name: "Penguin in 20 minutes" }).click();
  await expect(teacher.getByText("9 steps, no mistakes")).toBeVisible();
  await inspect(teacher, "own-authoring");
  await click(teacher, "Start the lesson");
  await teacher.getByRole("radio", { name: "As homework" }).check();
  await click(teacher, "Open a fresh room");
  const ana = await device(await teacher.getByRole("textbox", { name: "Homework link" }).inputValue(), PHONE);
  await click(ana, "Begin");

  const choose = (name: RegExp) => () => region(ana, "Poll").getByRole("button", { name }).click();
  const answers = [
    choose(/at row 3, column 5/),
    () => cell(ana, 3, 3).tap(),
    choose(/while \(col \+ 1 < 8/),
    choose(/at row 5/),
    choose(/column 5 becomes ice/),
    choose(/on_board\(r, c\) &&/),
  ];
  for (const answer of answers) {
    await click(ana, "Next step");
    await expect(region(ana, "Poll")).toContainText("Your first answer counts.");
    await answer();
    await expect(region(ana, "Poll")).toContainText("You had it right!");
  }
  await click(ana, "Next step", "Edit", "Drop");
  await cell(ana, 7, 5).tap();
  await expectCell(ana, 7, 5, "block");
  await click(ana, "Play");
  await press(ana, "dwa");
  await expect(region(ana, "Lesson")).toContainText("Solved");
  await click(ana, "Next step");
  await ana.getByRole("link", { name: "Finish, and see how you did" }).click();
  await expect(ana.getByText("6 of 6")).toBeVisible();
  await teacher.getByRole("link", { name: "See the report" }).click();
  await expect(teacher.locator(".chip", { hasText: "100% right" })).toHaveCount(answers.length);
  await expect(teacher.getByText("The rule: A kick sends the block")).toBeVisible();
});

test("a game that counts from 1 is numbered and tapped so", async ({ games, startServer, device }) => {
  games.install("penguin");
  games.replace("penguin/game.toml", "rows = 8", "rows = 8\nfirst = 1");
  const room = await (await startServer(games)).createRoom({ game: "penguin" });
  const host = await device(room.hostPage, WIDE);
  await expect(host.locator(".board-rows span").first()).toHaveAttribute("data-label", "1");
  await click(host, "Edit", "Drop");
  // Penguin itself counts from 0, so the block lands one cell further on than the tap.
  await host.getByRole("gridcell", { name: "row 3, column 3:" }).click();
  await expect(host.getByRole("gridcell", { name: "row 4, column 4: block" })).toBeAttached();
});
