// Nothing that someone may do changes unannounced.
import { button } from "./board-helpers";
import { BRIDGE, bridge, click, dialog, expectLive, region, toast } from "./room-helpers";
import { expectInSight, inspect } from "./screen-helpers";
import { expect, PHONE, test } from "./support";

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
  await told({ type: "configure", settings: { names: "generated" } }, "Everyone now goes by a generated name");
  await told({ type: "configure", settings: { names: "free" } }, "You can now choose your own name");
  await told({ type: "load", game: "survival" }, "This board has hidden cells, so editing is now by invitation");
  await inspect(phone, "news");

  // A dialog makes way for a poll, unless that would lose what was typed or chosen.
  await click(phone, "Take home");
  await phone.getByLabel("Which game").selectOption({ index: 0 });
  await told({ type: "poll_open", kind: "move" }, "A poll is open. Close this to vote");
  await told({ type: "poll_cancel" }, "The poll has been put away");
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

test("news that came in a gap, or to a hidden tab, is still told", async ({ server, page }) => {
  const room = await server.createRoom(bridge);
  const host = await server.join(room.code, { token: room.token });
  const link = await server.link();
  await page.clock.install();
  await page.goto(link.to(room.page));
  await click(page, "Line up");
  await expect.poll(() => host.state.queue?.length).toBe(1);
  const member = host.state.queue?.[0]?.id ?? "";

  link.fail("down");
  await host.request({ type: "give_seat", member });
  link.repair();
  await expect(toast(page)).toHaveText("It is your turn to play");

  // Headless Chromium hides no tab.
  const hide = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await hide(true);
  await host.request({ type: "give_seat", member: host.id });
  await expect(toast(page)).toContainText("has the seat now");
  await page.clock.runFor(6_000);
  await hide(false);
  await expect(toast(page)).toContainText("has the seat now");
  await page.clock.runFor(6_000);
  await expect(toast(page)).toBeHidden();
});

test("a student is told when a visitor takes their seat and leaves, and when the challenge ends", async ({
  server,
  page: teacher,
  device,
}) => {
  const room = await server.createRoom({ lesson: `# Logs\n\n## Cross\n\`\`\`frogger\n${BRIDGE}\`\`\`\nchallenge:\n` });
  const phone = await device(room.page, PHONE);
  await teacher.goto(room.hostPage);
  await expectLive(teacher, phone);
  await click(teacher, "Start the challenge");
  await expect(toast(phone)).toHaveText("This board is your own");
  await click(teacher, "Visit Group 1", "Take back");
  await expect(toast(phone)).toContainText("has the seat now");
  await click(teacher, "All groups");
  await expect(toast(phone)).toHaveText("It is your turn to play");
  await click(teacher, "End the challenge");
  await expect(toast(phone)).toHaveText("Everyone is back in the main room");
});
