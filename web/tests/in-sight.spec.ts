// On a phone, a gesture changes only what is seen, and what matters now is on the screen.
import type { Page } from "@playwright/test";
import { button, cell, dragFinger, middleOf } from "./board-helpers";
import { BRIDGE, bridge, click, expectLive, list, region } from "./room-helpers";
import { expectInSight, inspect } from "./screen-helpers";
import { expect, PHONE, test } from "./support";

const choices = (page: Page) => page.locator(".poll-choice");

test("a gesture on a large map changes nothing that is out of view", async ({ server, device }) => {
  const rows = Array.from({ length: 40 }, () => ".".repeat(40));
  const level = rows
    .with(0, `P${".".repeat(39)}`)
    .with(39, `X${".".repeat(38)}E`)
    .join("\n");
  const room = await server.createRoom({ game: "survival", level });
  const host = await server.join(room.code, { token: room.token });
  const phone = await device(room.hostPage, PHONE);
  await click(phone, "Edit");
  await expectInSight(phone.getByText("Drag pans. Tap to edit."));
  const middle = await middleOf(phone.getByRole("grid"));
  await dragFinger(phone, middle, { ...middle, x: middle.x + 80 });

  await click(phone, "Wall");
  const overview = phone.locator(".board-overview");
  const { width = 0 } = (await overview.boundingBox()) ?? {};
  await overview.tap({ position: { x: width - 3, y: 3 } });
  await expect(overview).toHaveAttribute("data-place", /left|down/);
  await inspect(phone, "overview");
  await phone.touchscreen.tap(middle.x + 135, middle.y - 125);
  await expect.poll(() => host.seq).toBe(1);
  expect(Object.values(host.state.rows).join("\n")).toMatch(/^([^#\n]*\n){0,3}[^#\n]{37,}#[^#]*$/);

  // With the player out of view, a swipe, the pad and a key each bring them back instead of moving them.
  await click(phone, "Play");
  for (const step of [
    () => dragFinger(phone, middle, { ...middle, x: middle.x + 80 }),
    () => button(phone, "Move right").tap(),
    () => phone.keyboard.press("d"),
  ]) {
    await overview.tap({ position: { x: width / 2, y: width / 2 } });
    await expect(cell(phone, 0, 0)).not.toBeInViewport();
    await step();
    await expect(cell(phone, 0, 0)).toBeInViewport();
  }
  await dragFinger(phone, middle, { ...middle, y: middle.y + 80 });
  await expect.poll(() => host.state.pieces.player).toMatchObject({ row: 1, col: 0 });
  expect(host.seq).toBe(2);

  // A host's tool leaves the past for the board that it changed, and takes the timeline's history entry along.
  await click(phone, "Timeline", "Undo");
  await expect(region(phone, "Timeline")).toBeHidden();
  await click(phone, "Timeline", "Back to live");
  await phone.waitForFunction(() => history.state?.timeline === undefined);
  await phone.goBack();
  await expect(phone).toHaveURL("about:blank");
});

test("a phone shows the vote, its buttons and the end that it led to", async ({ server, device }) => {
  const room = await server.createRoom(bridge);
  const host = await server.join(room.code, { token: room.token });
  const [teacher, phone] = [await device(room.hostPage, PHONE), await device(room.page, PHONE)];
  await expectLive(teacher, phone);

  for (const pictures of [false, true]) {
    await host.request({ type: "poll_open", kind: "predict", command: "w", pictures });
    await choices(phone).nth(3).tap();
    await expectInSight(phone.getByText("Your vote is in"));
    await expectInSight(button(teacher, "Close and reveal"));
    await inspect(phone, `voted-${pictures}`);
    await inspect(teacher, `asking-${pictures}`);
    for (const choice of (await choices(teacher).all()).slice(0, 4)) await expectInSight(choice);
    await host.request({ type: "poll_cancel" });
  }

  await host.request({ type: "load", game: "maze", level: "P  S E\n      \n      \n      \n      \n#     " });
  await host.request({ type: "poll_open", kind: "move" });
  await region(phone, "Poll").getByRole("button", { name: "Up" }).tap();
  await expectInSight(phone.getByText("Your vote is in"));
  await inspect(teacher, "steering");
  await click(teacher, "Close and play");
  for (const page of [teacher, phone]) await expectInSight(region(page, "Result").getByText("stepped off the edge"));
  await inspect(phone, "voted-end");

  await host.request({ type: "restart" });
  await host.request({ type: "poll_open", kind: "predict", command: "w" });
  await choices(phone).first().tap();
  await click(teacher, "Close and reveal");
  await expectInSight(phone.getByText("Not this time."));
  await expectInSight(region(phone, "Game").getByText("Game over", { exact: true }));
  await inspect(phone, "asked-end");

  // However many who have left stand first in line, the host can hand over to those who are here.
  const line = await server.crowd(room.code, 12);
  for (const student of line) await student.request({ type: "take_seat" });
  for (const student of line.slice(0, 11)) student.leave();
  await expect(list(teacher, "Waiting").getByRole("button")).toHaveCount(1);
  await click(teacher, `Hand over to ${line[11]?.name}`);
  await expect.poll(() => host.state.seat?.id).toBe(line[11]?.id);
});

test("a host's hint and keys do not play on a board that has scrolled away", async ({ server, device }) => {
  const room = await server.createRoom(bridge);
  const host = await server.join(room.code, { token: room.token });
  const phone = await device(room.hostPage, PHONE);
  await button(phone, "Settings").scrollIntoViewIfNeeded();
  await expect(phone.getByRole("grid")).not.toBeInViewport();
  await phone.keyboard.press("ArrowLeft");
  await expectInSight(phone.getByRole("grid"));

  await click(phone, "Hint");
  await expectInSight(button(phone, "One step"));
  await expectInSight(phone.getByRole("grid"));
  await inspect(phone, "hint");
  await click(phone, "One step");
  await expect.poll(() => host.state.pieces.player).toMatchObject({ row: 7, col: 4 });
  expect(host.seq).toBe(1);
});

test("a student who has scrolled down to a choice is shown the verdict", async ({ server, device }) => {
  const long = "A choice that goes on for several lines of a phone's screen, as a piece of code does. ".repeat(2);
  const options = ["x", " ", " ", " ", " "].map((mark, index) => `- [${mark}] ${index}. ${long}`).join("\n");
  const lesson = `# Logs\n\n## Which?\n\`\`\`frogger\n${BRIDGE}\`\`\`\n\n${options}\n`;
  const room = await server.createRoom({ lesson, report_names: true });
  const [teacher, phone] = [await device(room.hostPage, PHONE), await device(room.page, PHONE)];
  await phone.getByLabel("Your name").fill("Ana");
  await click(phone, "Join");
  await expect(region(phone, "Your personal code")).toBeVisible();
  await click(teacher, "Ask the question");
  await choices(phone).last().tap();
  await expect(choices(phone).last()).toHaveAttribute("aria-pressed", "true");
  await phone.getByRole("grid").scrollIntoViewIfNeeded();
  await expectInSight(button(teacher, "Reveal the answer"));
  await expect(button(teacher, "Close and reveal")).toBeHidden();
  await inspect(teacher, "lesson-asking", true);

  await click(teacher, "Reveal the answer");
  await expectInSight(phone.getByText("Not this time."));
  await expect(region(phone, "Your personal code")).toBeHidden();
  await inspect(phone, "lesson-verdict");
});

for (const pace of ["class", "own"]) {
  test(`a student sees all the pictures, and the pad of a challenge, at pace "${pace}"`, async ({ server, device }) => {
    const step = (title: string, task: string) =>
      `## ${title}\nLook closely.\n\`\`\`frogger\n${BRIDGE}\`\`\`\n${task}\n\n`;
    const lesson = `# Logs\n\n${step("Start", "")}${step("Which?", "predict: l 6 2 5")}${step("Cross", "challenge: 3 edits")}`;
    const room = await server.createRoom({ lesson, pace, report_names: true });
    const host = await server.join(room.code, { token: room.token });
    const phone = await device(room.page, PHONE);
    await phone.getByLabel("Your name").fill("Ana");
    await phone.keyboard.press("Enter");
    await click(phone, "I have noted it");
    async function goOn(presses: number) {
      if (pace === "own") return click(phone, "Next step");
      for (let press = 0; press < presses; press++) await host.request({ type: "lesson_next" });
    }

    await goOn(2);
    await expectInSight(choices(phone).last());
    await expectInSight(phone.getByRole("grid"));
    await inspect(phone, `pictures-${pace}`);
    await choices(phone).last().click();
    await goOn(3);
    await expectInSight(button(phone, "Move down"));
    await expectInSight(phone.getByText("3 edits left"));
    await inspect(phone, `challenge-${pace}`);
  });
}
