import type { Page } from "@playwright/test";
import { button, expectCell, middleOf, roomState } from "./board-helpers";
import {
  bridge,
  click,
  connection,
  expectDoorstep,
  expectLive,
  list,
  myName,
  press,
  region,
  rename,
  toast,
} from "./room-helpers";
import { expect, expectAccessible, PHONE, test } from "./support";

const frozen = (page: Page) => page.locator("[data-frozen=true] .frozen");

for (const fault of ["loses requests", "loses answers"] as const) {
  test(`a move over a link that ${fault} is played exactly once`, async ({ page, server }) => {
    const room = await server.createRoom(bridge);
    const witness = await server.join(room.code);
    const link = await server.link();
    const sent: string[] = [];
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload.toString())));
    const moves = () => sent.filter((text) => text.includes('"text":"w"'));
    await page.goto(link.to(room.hostPage));
    await expectLive(page);

    link.fail(fault);
    await press(page, "w");
    await expect.poll(moves).toHaveLength(1);
    await expect.poll(() => witness.state.stats.turns).toBe(fault === "loses answers" ? 1 : 0);
    link.repair();
    await expect.poll(moves).toEqual([moves()[0], moves()[0]]);
    await press(page, "d");
    await expectCell(page, 7, 5, "frog on log");
    expect((await roomState(page)).stats.turns).toBe(2);
  });
}

test("keys pressed on a board that is not live are never played", async ({ page, server }) => {
  const link = await server.link();
  await page.goto(link.to((await server.createRoom(bridge)).hostPage));
  await expectLive(page);
  link.fail("down");
  await expect(frozen(page)).toContainText("Reconnecting");
  await expectAccessible(page);

  await press(page, "aaa");
  await expect(toast(page)).toHaveText("Reconnecting, so that was not sent.");
  link.repair();
  await expectLive(page);
  await press(page, "w");
  await expectCell(page, 7, 4, "frog on log");
  expect((await roomState(page)).stats.turns).toBe(1);
});

test("a move that was sent into a dead link is given up after 10 s", async ({ page, server }) => {
  const link = await server.link();
  await page.clock.install();
  await page.goto(link.to((await server.createRoom(bridge)).hostPage));
  await expectLive(page);
  link.fail("loses requests");
  await press(page, "a");
  link.fail("down");
  await expect(frozen(page)).toContainText("Reconnecting");
  await page.clock.fastForward(10_500);
  await expect(toast(page)).toContainText("did not confirm");
  link.repair();
  await expectLive(page);
  expect((await roomState(page)).stats.turns).toBe(0);
});

test("a link that dies without a word stops looking live", async ({ page, server }) => {
  const link = await server.link();
  await page.clock.install();
  await page.goto(link.to((await server.createRoom(bridge)).hostPage));
  await expectLive(page);
  link.fail("loses answers");
  await page.clock.fastForward(21_000);
  await expect(frozen(page)).toContainText("Reconnecting");
  link.repair();
  await expectLive(page);
  await expect(frozen(page)).toBeHidden();
});

test("a page is back as the same member after a reload, a change of network or a night asleep", async ({
  server,
  device,
}) => {
  const room = await server.createRoom(bridge);
  const host = await server.join(room.code, { token: room.token });
  const phone = await device(room.page, PHONE);
  await rename(phone, "Chidi");
  await click(phone, "Edit");
  const expectAsBefore = async (frogRow: number) => {
    await expectLive(phone);
    await expectCell(phone, frogRow, 4, "frog on log");
    await expect(button(phone, "Edit")).toHaveAttribute("aria-pressed", "true");
    await expect(list(phone, "Editing")).toHaveText("Chidi(you)");
  };

  await host.play("w");
  await phone.reload();
  await expectAsBefore(7);

  await phone.context().setOffline(true);
  await expect(connection(phone)).toHaveText("Reconnecting");
  await host.play("w");
  await phone.context().setOffline(false);
  await expectAsBefore(6);

  await phone.evaluate(() => dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true })));
  await expect(connection(phone)).toHaveText("Reconnecting");
  await host.play("w");
  await phone.evaluate(() => dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true })));
  await expectAsBefore(5);
});

test("a duplicated tab is the same member, and both copies play", async ({ context, server }) => {
  const room = await server.createRoom(bridge);
  const first = await context.newPage();
  await first.goto(room.hostPage);
  await expect(first).toHaveURL(room.page);
  const second = await context.newPage();
  await second.goto(first.url());
  expect(await myName(second)).toBe(await myName(first));

  // Each tab's first request, which would be taken for a resend if they shared their ids.
  await press(first, "w");
  await expectCell(second, 7, 4, "frog on log");
  await press(second, "w");
  await expectCell(first, 6, 4, "frog on log");
});

test("a store that takes no writes shows as paused, and play resumes unaided @waits", async ({ page, startServer }) => {
  const server = await startServer({ store: "redis" });
  await page.goto((await server.createRoom(bridge)).hostPage);
  await expectLive(page);
  server.redis?.kill("SIGSTOP");
  await expect(connection(page)).toHaveText("Storage paused");
  await expect(frozen(page)).toContainText("cannot save moves");
  await page.setViewportSize(PHONE.viewport);
  const offCentre = async () => (await middleOf(frozen(page).getByText("Storage paused"))).x - PHONE.viewport.width / 2;
  await expect.poll(async () => Math.abs(await offCentre())).toBeLessThan(20);
  await expectAccessible(page);
  server.redis?.kill("SIGCONT");
  await expectLive(page);
  await press(page, "w");
  await expectCell(page, 7, 4, "frog on log");
});

test("a room deleted while a page was away is told as ended, and a mistyped one as unknown", async ({
  page,
  server,
}) => {
  const room = await server.createRoom();
  const link = await server.link();
  await page.goto(link.to(room.page));
  await expectLive(page);
  link.fail("down");
  const headers = { Authorization: `Bearer ${room.token}` };
  await fetch(`${server.url}api/rooms/${room.code}`, { method: "DELETE", headers });
  link.repair();
  await expectDoorstep(page, "This room has ended");
  await expect(page.locator("main")).toContainText("or the server lost its data");

  await page.goto(`${server.url}r/BCDFGH`);
  await expectDoorstep(page, "No room has that code");
  await expectAccessible(page);
});

test("a tab too old for the server reloads once, and keeps its seat", async ({ page, server }) => {
  let oldLoads = 1;
  let loads = 0;
  page.on("domcontentloaded", () => loads++);
  await page.routeWebSocket(/\/ws$/, (socket) => {
    const real = socket.connectToServer();
    socket.onMessage((text) => real.send(loads <= oldLoads ? `${text}`.replace('"v":1', '"v":99') : text));
  });
  await page.goto((await server.createRoom(bridge)).hostPage);
  await expectLive(page);
  expect(loads).toBe(2);
  await press(page, "w");
  await expectCell(page, 7, 4, "frog on log");

  // A cache that goes on handing out the old page must not make it loop.
  oldLoads = Number.POSITIVE_INFINITY;
  await page.reload();
  await expect.poll(() => loads).toBe(4);
  await expectDoorstep(page, "This page is out of date");
  await expectAccessible(page);
  expect(loads).toBe(4);
});

test("the host link moves control to another device, and leaves the address bar", async ({ server, device }) => {
  const room = await server.createRoom(bridge);
  const laptop = await device(room.hostPage);
  await laptop.getByRole("button", { name: /^Invite/ }).click();
  expect(await laptop.content()).not.toContain(room.token);
  await click(laptop, "Show it");
  const hostLink = await laptop.getByRole("textbox", { name: "Host link" }).inputValue();
  await laptop.close();

  const tablet = await device(room.page);
  await expectLive(tablet);
  await expect(region(tablet, "Host tools")).toBeHidden();
  await tablet.goto(hostLink);
  await tablet.getByRole("button", { name: /^Continue as the host/ }).click();
  await expect(region(tablet, "Host tools")).toBeVisible();
  await expect(tablet).toHaveURL(room.page);

  // A link cut short must not displace the key that this device has.
  await tablet.goto(hostLink.slice(0, -4));
  await expectDoorstep(tablet, "That key does not fit this room");
  await click(tablet, "Join without it");
  await expect(region(tablet, "Host tools")).toBeVisible();
});

test("a wake lock that is denied without a tap is asked for again on one, and only once", async ({ page, server }) => {
  await page.addInitScript(() => {
    const asked: string[] = [];
    async function request() {
      const tapped = event?.isTrusted === true && event instanceof UIEvent;
      asked.push(tapped ? "granted" : "denied");
      document.body.dataset.asked = asked.join();
      if (!tapped) throw new DOMException("There was no tap", "NotAllowedError");
      return { released: false, release() {} };
    }
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  await page.goto((await server.createRoom()).hostPage);
  await expect(page.locator("body")).toHaveAttribute("data-asked", "denied");
  await page.getByRole("heading", { level: 1 }).dblclick();
  await expect(page.locator("body")).toHaveAttribute("data-asked", "denied,granted");
});
