// On a phone, a gesture changes only what is seen, what matters now is on the screen, and nothing changes unannounced.
import type { Locator, Page } from "@playwright/test";
import { button, cell, dragFinger, middleOf } from "./board-helpers";
import { bridge, click, dialog, expectLive, list, region, toast } from "./room-helpers";
import { inspect } from "./screen-helpers";
import { expect, PHONE, test } from "./support";

/** It is all on the screen, and nothing lies over its middle. */
async function expectInSight(target: Locator) {
  await expect(target).toBeInViewport({ ratio: 0.99 });
  const { x, y } = await middleOf(target);
  expect(await target.evaluate((shown, at) => shown.contains(document.elementFromPoint(at.x, at.y)), { x, y })).toBe(
    true,
  );
}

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

  await click(phone, "Play");
  await dragFinger(phone, middle, { ...middle, x: middle.x + 80 });
  await expect(cell(phone, 0, 0)).toBeInViewport();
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

test("a student is told of each change in what they may do", async ({ server, device }) => {
  const room = await server.createRoom(bridge);
  const host = await server.join(room.code, { token: room.token });
  await host.play("w");
  const phone = await device(room.page, PHONE);
  await click(phone, "Line up");
  await expect(button(phone, "In line")).toHaveAttribute("aria-pressed", "true");
  await expect(button(phone, "Watch")).toHaveAttribute("aria-pressed", "false");
  await button(phone, "Watch").click({ force: true });
  await expect(toast(phone)).toContainText("Leave the line to give up your place");
  await inspect(phone, "in-line");
  const member = host.state.queue?.[0]?.id ?? "";

  const told = async (request: Parameters<typeof host.request>[0], news: string) => {
    await host.request(request);
    await expect(toast(phone)).toHaveText(news);
  };
  await told({ type: "clear_queue" }, "You are no longer in line");
  await told({ type: "give_seat", member }, "It is your turn to play");
  await told({ type: "give_seat", member: host.id }, `${host.name} has the seat now`);
  await told({ type: "set_role", member, role: "host" }, "You are now a host");
  await told({ type: "set_role", member, role: "editor" }, "You are no longer a host, but can still edit the board");
  await told({ type: "configure", settings: { editing: "off" } }, "A host has turned editing off");
  await told({ type: "configure", settings: { editing: "open" } }, "Editing is on again");
  await told({ type: "set_role", member, role: "spectator" }, "You can no longer edit the board");
  await told({ type: "load", game: "survival" }, "This board has hidden cells, so editing is now by invitation");
  await inspect(phone, "news");

  // A dialog makes way for a poll, unless that would lose what was typed or chosen.
  await click(phone, "Take home");
  await phone.getByLabel("Which game").selectOption({ index: 0 });
  await told({ type: "poll_open", kind: "move" }, "A poll is open. Close this to vote");
  await told({ type: "poll_cancel" }, "The poll was put away without a result");
  await click(dialog(phone), "Close");
  await click(phone, "Rules");
  await expect(dialog(phone)).toBeVisible();
  await host.request({ type: "poll_open", kind: "move" });
  await expect(dialog(phone)).toBeHidden();

  await told({ type: "give_seat", member }, "You have the seat, and can play once the poll has closed");
  host.leave();
  await expectInSight(button(phone, "Close and play"));
  await inspect(phone, "host-away");
  await click(phone, "Close and play");
  await expect(button(phone, "Move up")).toBeVisible();

  const back = await server.join(room.code, { token: room.token });
  await back.request({ type: "poll_open", kind: "move", seconds: 1, repeat: true });
  await expect(toast(phone)).toHaveText("Nobody voted for three rounds, so steering has stopped");
  await expect(region(phone, "Poll")).toContainText("steering has stopped");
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
