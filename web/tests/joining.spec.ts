import type { Page } from "@playwright/test";
import { expectCell, middleOf } from "./board-helpers";
import { bridge, click, connection, dialog, expectDoorstep, expectLive, press, region, toast } from "./room-helpers";
import { expect, expectAccessible, PHONE, test } from "./support";

const openInvitation = (page: Page) => page.getByRole("button", { name: /^Invite/ }).click();

const roomLink = (page: Page) => page.getByLabel("Room link", { exact: true });

test("create, copy the link and join all work on plain http, and ask nothing of a third party", async ({
  page,
  server,
  device,
}) => {
  const phone = await device("about:blank", PHONE);
  const hosts = new Set<string>();
  for (const each of [page, phone]) {
    each.on("request", (request) => hosts.add(new URL(request.url()).hostname));
    each.on("websocket", (socket) => hosts.add(new URL(socket.url()).hostname));
  }
  await page.goto(`http://school.test:${server.port}/`);
  expect(await page.evaluate(() => [isSecureContext, "clipboard" in navigator])).toEqual([false, false]);
  await click(page, "Play Frogger");
  await openInvitation(page);
  await click(page, "Copy the room link");
  await expect(toast(page)).toHaveText("Link copied");

  await press(page, ["Escape"]);
  await click(page, "Edit");
  await page.getByLabel("Command").press("ControlOrMeta+v");
  await expect(page.getByLabel("Command")).toHaveValue(page.url());
  await phone.goto(page.url());
  await click(phone, "Line up");
  await expect(phone.getByText("You are next to play.")).toBeVisible();
  expect([...hosts]).toEqual(["school.test"]);
});

test("a link that only this computer can open gets a warning and no QR code", async ({ page, server }) => {
  const room = await server.createRoom();
  await page.goto(room.hostPage);
  await openInvitation(page);
  await expect(dialog(page)).toContainText("Only this computer can open this address");
  await expect(page.getByRole("img", { name: /^QR code/ })).toBeHidden();
  await expectAccessible(page);
  await page.goto(`${room.page}/projector`);
  await expect(region(page, "How to join")).toContainText("Only this computer can open this address");
  await expect(page.getByRole("img", { name: /^QR code/ })).toBeHidden();
});

test("a page opened on localhost shares the public URL", async ({ page, startServer }) => {
  const server = await startServer({ flags: ["--public-url", "https://games.school.test/cs1"] });
  const room = await server.createRoom();
  await page.goto(room.hostPage);
  await openInvitation(page);
  const link = `https://games.school.test/cs1/r/${room.code}`;
  await expect(roomLink(page)).toHaveValue(link);
  await expect(page.getByRole("img", { name: `QR code for ${link}` })).toBeVisible();
});

test("a full server says so and lets the page in later, and the host at once", async ({
  page,
  startServer,
  device,
}) => {
  const server = await startServer({ flags: ["--max-connections", "2"] });
  const room = await server.createRoom(bridge);
  const crowd = await server.crowd(room.code, 2);
  await page.goto(room.page);
  await expectDoorstep(page, "This room is full");
  await expectAccessible(page);
  const host = await device(room.hostPage);
  await expectLive(host);
  await host.close();
  for (const member of crowd) member.leave();
  await expectLive(page);
});

test("someone who arrives while the store is down waits on a tidy page @waits", async ({ startServer, device }) => {
  const server = await startServer({ store: "redis" });
  const room = await server.createRoom(bridge);
  server.redis?.kill("SIGSTOP");
  const phone = await device(room.page, PHONE);
  await expectDoorstep(phone, "Storage paused");
  for (const part of [phone.locator(".doorstep-icon"), phone.getByRole("heading"), phone.getByText("cannot save")]) {
    expect((await middleOf(part)).x).toBeCloseTo(PHONE.viewport.width / 2, 0);
    await expect(part).toHaveCSS("text-align", "center");
  }
  server.redis?.kill("SIGCONT");
  await expectLive(phone);
});

test("a page works where storage is switched off", async ({ page, server }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await page.goto(server.url);
  await click(page, "Play Frogger");
  await expect(region(page, "Host tools")).toBeVisible();
  await page.reload();
  await expect(region(page, "Host tools")).toBeVisible();
});

test("a dropped page comes back after a random wait, which grows to no more than 4 s @waits", async ({
  page,
  server,
}) => {
  const link = await server.link();
  await page.clock.install();
  await page.goto(link.to((await server.createRoom(bridge)).hostPage));
  await expectLive(page);
  // The waits are read from the timers that the page sets, which a busy machine cannot stretch.
  const waits = await page.evaluateHandle(() => {
    const waits: number[] = [];
    window.setTimeout = new Proxy(setTimeout, {
      apply(target, self, [task, wait]) {
        if (!Number.isInteger(wait) && wait) waits.push(wait);
        return Reflect.apply(target, self, [task, wait]);
      },
    });
    return waits;
  });
  link.fail("down");
  await expect(connection(page)).toHaveText("Reconnecting");
  await expect(async () => {
    await page.clock.fastForward(4_000);
    expect((await waits.jsonValue()).length).toBeGreaterThanOrEqual(12);
  }).toPass({ intervals: [50] });

  // From the third on, only chance makes one wait differ from the next.
  const [first, , ...later] = await waits.jsonValue();
  expect(first).toBeLessThanOrEqual(1_000);
  expect(Math.max(...later)).toBeLessThanOrEqual(4_000);
  expect(Math.max(...later) - Math.min(...later)).toBeGreaterThan(300);
  link.repair();
  await expectLive(page);
  await press(page, "w");
  await expectCell(page, 7, 4, "frog on log");
});
