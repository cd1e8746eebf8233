import type { Locator, Page } from "@playwright/test";
import { button, expectCell, roomState } from "./board-helpers";
import { bridge, CLASSROOM, click, dialog, expectLive, list, myName, press, region, toast } from "./room-helpers";
import { expect, PHONE, test } from "./support";

const classroom = { ...bridge, settings: CLASSROOM };

test("a timed vote repeats turn after turn, by a phone whose clock is wrong @waits", async ({
  page,
  server,
  device,
}) => {
  const room = await server.createRoom(classroom);
  await page.goto(room.hostPage);
  const phone = await device("about:blank", PHONE);
  await phone.clock.setSystemTime(Date.now() + 3_600_000);
  await phone.goto(room.page);
  await click(page, "Steer");
  await page.getByRole("radio", { name: "5 s", exact: true }).check();
  await click(page, "Start the vote");
  await expect(phone.getByRole("timer")).toHaveText(/[1-5] s/);

  for (const row of [7, 6]) {
    // A tap that a busy machine makes too late for one round is made again in the next.
    await expect(async () => {
      await button(phone, "Up").tap();
      await expect(button(phone, "Up")).toHaveAttribute("aria-pressed", "true", { timeout: 5_000 });
    }).toPass();
    await expectCell(page, row, 4, "frog on log");
  }
  await click(page, "Cancel");
  await expect(region(phone, "Poll")).toBeHidden();
});

test("a vote survives a reload, and a question brings a student back from the timeline", async ({ page, server }) => {
  const room = await server.createRoom(classroom);
  const host = await server.join(room.code, { token: room.token });
  await page.goto(room.page);
  await click(page, "Timeline");
  await host.request({ type: "poll_open", kind: "predict", command: "w" });
  const choice = page.getByRole("button", { name: /^It hops/ });
  await choice.click();
  await expect(choice).toHaveAttribute("aria-pressed", "true");
  await page.reload();
  await expect(choice).toHaveAttribute("aria-pressed", "true");
  await host.request({ type: "poll_close" });
  await expect(region(page, "Poll")).toContainText("You had it right!");
});

test("a pair shares a board, a latecomer gets one, and the host can visit", async ({ page, server, device }) => {
  const room = await server.createRoom(classroom);
  await page.goto(room.hostPage);
  const pair = [await device(room.page), await device(room.page)] as const;
  await expect(page.getByText("3 here")).toBeVisible();
  await click(page, "Breakouts", "In pairs");
  await expect(pair[0].getByRole("heading", { level: 1 })).toHaveText("Group 1");
  const [player, editor] = (await list(pair[0], "Playing").innerText()).includes("(you)") ? pair : [pair[1], pair[0]];
  await editor.getByLabel("Command").fill("c 5");
  await editor.keyboard.press("Enter");
  await expectCell(player, 5, 0, "water");
  await press(player, "w");
  await editor.reload();
  await expectCell(editor, 7, 4, "frog on log");

  const latecomer = await device(room.page, PHONE);
  await click(latecomer, "Join a group");
  await expect(latecomer.getByRole("heading", { level: 1 })).toHaveText("Group 2");
  await expectCell(latecomer, 5, 0, "log");

  await page.getByLabel("Find a student").fill(await myName(player));
  await click(page, "Visit Group 1", "Undo");
  await expectCell(player, 8, 4, "frog on bank");
  await click(page, "All groups", "Call everyone back");
  await expect(toast(player)).toHaveText("Everyone is back in the main room");
  await expectCell(player, 5, 0, "log");

  const [replay] = await Promise.all([
    player.context().waitForEvent("page"),
    player.getByRole("link", { name: "Replay your breakout board" }).click(),
  ]);
  await click(replay, "Last step");
  await expectCell(replay, 5, 0, "water");
});

test("a replay plays by itself, and any step of it opens as a room of one's own", async ({ page, server }) => {
  const room = await server.createRoom(bridge);
  await (await server.join(room.code, { token: room.token })).play("www");
  await page.goto(`${room.page}/replay`);
  await click(page, "Play the replay");
  await expectCell(page, 5, 4, "frog on log");
  await click(page, "Step back");
  await expectCell(page, 6, 4, "frog on log");
  await click(page, "Open my own copy");
  await expect(region(page, "Host tools")).toBeVisible();
  expect(page.url()).not.toContain(room.code);
  expect((await roomState(page)).pieces.player).toMatchObject({ row: 6, col: 4 });
});

test("a copy needs the server's create key, unless the host allows copies", async ({ page, startServer }) => {
  const server = await startServer({ flags: ["--create-key", "sesame"] });
  const room = await server.createRoom({ ...bridge, create_key: "sesame" });
  await page.goto(room.page);
  await click(page, "Take home", "Open my own copy");
  await page.getByLabel("This server asks for its create key").fill("wrong");
  await click(page, "Open my copy");
  await expect(toast(page)).toContainText("key");

  const host = await server.join(room.code, { token: room.token });
  await host.request({ type: "configure", settings: { allow_copies: true } });
  await click(page, "Open my own copy");
  await expect(region(page, "Host tools")).toBeVisible();
});

test("a long history is scrubbed without fetching it all", async ({ page, startServer }) => {
  const server = await startServer({ flags: ["--command-rate", "0"] });
  const room = await server.createRoom();
  const player = await server.join(room.code, { token: room.token });
  for (let round = 0; round < 50; round++) {
    await Promise.all([..."adadadadadadadadadad"].map((text) => player.request({ type: "command", text })));
  }
  let reads = 0;
  page.on("request", (request) => request.url().includes("/history") && reads++);
  await page.goto(room.page);
  await click(page, "Timeline");
  await page.getByRole("slider", { name: "Step" }).fill("333");
  await expectCell(page, 8, 3, "frog on bank");
  await expect(page.locator("[aria-current=step]")).toContainText("333");
  expect(reads).toBe(2);
});

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${target}`);
}

async function activate(page: Page, ...names: (string | RegExp)[]) {
  for (const name of names) {
    await tabTo(page, page.getByRole("button", { name, exact: true }));
    await page.keyboard.press("Enter");
  }
}

test("a teacher and a student get through a lesson by keyboard, and never lose their place", async ({
  page: teacher,
  server,
  device,
}) => {
  const room = await server.createRoom(classroom);
  await teacher.goto(room.hostPage);
  const student = await device(room.page);
  await expectLive(teacher, student);
  const expectPlaceKept = (page: Page) => expect(page.locator("main :focus")).toBeVisible();

  await activate(teacher, "Point");
  await expect(teacher.getByRole("grid")).toBeFocused();
  await press(teacher, ["ArrowUp", "Enter"]);
  await expect(student.getByText("The host points at row 7, column 4: log.")).toBeAttached();
  await activate(teacher, "Point", "Predict");
  await press(teacher, ["Escape"]);
  await expect(button(teacher, "Predict")).toBeFocused();

  await activate(student, "Line up");
  await activate(teacher, "Predict", "Up");
  await expect(dialog(teacher)).toBeHidden();
  await expect(student.getByText(/^A poll is open/)).toBeAttached();
  await expectPlaceKept(student);
  await activate(student, /^The frog is at row 7, column 4; row 6 has a bug at column 2 facing right$/);
  await activate(teacher, "Close and reveal");
  await expect(region(student, "Poll").getByRole("status")).toHaveText("You had it right!");
  await expectPlaceKept(student);
  await expectPlaceKept(teacher);

  await activate(teacher, /^Hand over to/);
  await expectPlaceKept(teacher);
  await expect(button(student, "Move up")).toBeVisible();
  await press(student, ["ArrowUp"]);
  await expect(teacher.locator("[data-announcer]")).toHaveText(`${await myName(student)} moved up.`);
  await expect(teacher.getByText("Now at row 6, column 4: frog on log.")).toBeAttached();

  await activate(teacher, "Timeline");
  await tabTo(teacher, teacher.getByRole("slider"));
  await press(teacher, ["Home"]);
  await expectCell(teacher, 8, 4, "frog on bank");
  await activate(teacher, "Rewind for all");
  await expectCell(student, 8, 4, "frog on bank");
  await expectPlaceKept(teacher);

  await activate(teacher, "Breakouts", "Alone");
  await expect(student.getByRole("heading", { level: 1 })).toHaveText("Group 1");
  await expectPlaceKept(student);
  await activate(teacher, "Call everyone back");
  await expect(toast(student)).toBeVisible();
  await expectPlaceKept(student);
  await expectPlaceKept(teacher);
});
