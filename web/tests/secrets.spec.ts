import type { Page } from "@playwright/test";
import { expectCell } from "./board-helpers";
import { click, closeDialog, download, expectLive, overhear, region, toast } from "./room-helpers";
import { expect, PHONE, test } from "./support";

const SEED = 424242424242;
const field = { game: "survival", options: { seed: SEED } };

const mines = (page: Page) => page.getByRole("gridcell", { name: /mine$/ });

/** A row of the map with a mine in it, as a state or as level text has it. */
const MINED_ROW = /"\d+":"[.#+EX]*X[.#+EX]*"|[.#+] X|X [.#+]/;

// Several screens animating in software would take most of the time.
test("hidden mines reach neither the player, a watcher nor the host's own projector", async ({
  page: host,
  server,
  device,
}) => {
  const room = await server.createRoom(field);
  const heardByHost = overhear(host);
  await host.goto(room.hostPage);
  await expectLive(host);
  const projector = await host.context().newPage();
  const [player, watcher] = [await device("about:blank", PHONE), await device("about:blank")];
  const heard = [projector, player, watcher].map(overhear);
  await projector.goto(`${room.page}/projector`);
  await host.bringToFront();
  await player.goto(room.page);
  await watcher.goto(room.page);

  await click(host, "Hint");
  await expect(region(host, "Hint")).toContainText("would give away");
  expect(heardByHost.join()).not.toMatch(MINED_ROW);
  await click(player, "Line up");
  await click(host, "Watch");
  await expect(mines(host).first()).toBeAttached();
  await expect(region(host, "Hint")).toContainText("can be won");
  expect(heardByHost.join()).toMatch(MINED_ROW);

  await click(host, "Edit");
  await host.getByLabel("Command").fill("put 4 4 X");
  await host.keyboard.press("Enter");
  await expectCell(host, 4, 4, "mine");
  await click(host, "Predict", "Down");
  await expect(region(projector, "Poll")).toBeVisible();
  await click(host, "Cancel");

  await click(watcher, "Timeline", "First step", "Take home");
  heard.push([await download(watcher, "Download the level"), await download(watcher, "Download the starting level")]);
  await click(watcher, "Download the expected output");
  await expect(toast(watcher)).toContainText("once the game has ended");
  await closeDialog(watcher);

  await click(host, "Breakouts", "Alone");
  for (const page of [player, watcher]) await expect(page.getByRole("heading", { level: 1 })).toHaveText(/^Group/);
  await click(host, "Put Group 1 on the projector");
  await expect(region(projector, "Game")).toContainText("Group 1");
  await click(player, "Edit");
  await click(host, "Call everyone back");
  await watcher.goto(`${room.page}/replay`);
  await click(watcher, "Last step");
  await expect(watcher.locator("[aria-current=step]")).toContainText("called everyone back");

  for (const page of [projector, player, watcher]) await expect(mines(page)).toHaveCount(0);
  for (const messages of heard) {
    expect(messages.join()).toMatch(/"secrets":"hidden"|P/);
    expect(messages.join()).not.toMatch(MINED_ROW);
    expect(messages.join()).not.toMatch(new RegExp(`${SEED}|put 4 4|"winnable"|"row":4,"col":4`));
  }
});

test("mines leave the screen of a host who takes the seat, timeline and hint too", async ({ page, server }) => {
  const room = await server.createRoom(field);
  const otherDevice = await server.join(room.code, { token: room.token });
  await otherDevice.request({ type: "leave_seat" });
  await page.goto(room.hostPage);
  await click(page, "Hint");
  await expect(page.locator(".hint-path")).toBeAttached();
  await click(page, "Timeline");
  await expect(mines(page).first()).toBeAttached();

  await otherDevice.request({ type: "take_seat" });
  await expect(region(page, "Hint")).toContainText("would give away");
  await expect(mines(page)).toHaveCount(0);
  await expect(page.locator(".hint-path")).not.toBeAttached();
});

test("the page says when a second tab would show the mines", async ({ page, server, device }) => {
  const room = await server.createRoom(field);
  await page.goto(room.hostPage);
  const watcher = await device(room.page);
  await expectLive(watcher);
  await expect(watcher.getByText("from a second tab")).toBeHidden();
  await click(page, "Settings");
  await page.getByLabel("Show hidden cells to watchers").check();
  await expect(mines(watcher).first()).toBeAttached();
  await expect(watcher.getByText("from a second tab")).toBeVisible();
  await expect(mines(page)).toHaveCount(0);
});
