import type { Page } from "@playwright/test";
import { button, expectCell, roomState } from "./board-helpers";
import { adding, NO_UPGRADES, test } from "./proxy-helpers";
import { bridge, click, connection, expectDoorstep, expectLive, myName, press, rename, toast } from "./room-helpers";
import { inspect } from "./screen-helpers";
import { expect, PHONE } from "./support";

const isPoll = /\/updates\?cursor=/;

/** Notes every status that the page shows from now on, but for the one that a busy machine can cause. */
async function watchStatus(page: Page) {
  const shown = await page.evaluateHandle(() => {
    const seen = new Set<string | null | undefined>();
    const note = () => seen.add(document.querySelector(".link-status")?.textContent);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
    note();
    return seen;
  });
  return () => shown.evaluate((seen) => [...seen].filter((status) => status !== "Catching up"));
}

/** Holds back the page's next few requests. Each goes on its way when it is called. */
async function holdRequests(page: Page, count: number) {
  const held: (() => Promise<void>)[] = [];
  await page.route(/\/requests/, (route) =>
    held.length < count ? held.push(() => route.continue()) : route.continue(),
  );
  return held;
}

test("a lesson is held through an nginx that strips upgrades and Authorization, and deals requests to two nodes", async ({
  newProxy,
  startServer,
  device,
}) => {
  const first = await startServer({ store: "redis" });
  const second = await startServer({ store: first });
  const proxy = await newProxy();
  await proxy.nginx(first, "", [
    NO_UPGRADES,
    adding('proxy_set_header Authorization "";'),
    [/server 127.*/, `$& server 127.0.0.1:${second.port};`],
  ]);
  const { code, token } = await first.createRoom(bridge);
  const teacher = await device(`${proxy.origin}/r/${code}#host=${token}`);
  const student = await device(`${proxy.origin}/r/${code}`, PHONE);
  await expectLive(teacher, student);
  const statuses = await watchStatus(student);
  await rename(student, "Chidi");
  await expect(teacher.getByText("Chidi").first()).toBeVisible();
  await expect(teacher.getByText("2 here")).toBeVisible();

  await press(teacher, "wadw");
  await expectCell(student, 6, 4, "frog on log");

  const host = await first.join(code, { token });
  await host.request({ type: "poll_open", kind: "move" });
  await student.getByRole("button", { name: /^Up/ }).click();
  await expect(student.getByText("Your vote is in")).toBeVisible();
  await click(teacher, "Close and play");
  await expectCell(student, 5, 4, "frog on log");
  expect(await myName(student)).toBe("Chidi");
  expect(await statuses()).toEqual(["Live"]);
  expect(first.log + second.log).toContain("not passing on the Upgrade and Connection headers");

  await host.request({ type: "breakout_open", size: 1 });
  await expect(student.getByRole("heading", { level: 1 })).toHaveText("Group 1");
  await press(student, "w");
  await expectCell(student, 4, 4, "frog on turtle");
  await host.request({ type: "breakout_close" });

  await teacher.goto(`${proxy.origin}/check`);
  await expect(teacher.getByText("this device uses long polling")).toBeVisible();
  await expect(teacher.getByRole("status")).toHaveText("This device can play, with a catch.");
  await fetch(`${first.url}api/rooms/${code}`, { method: "DELETE", headers: { Authorization: `Bearer ${token}` } });
  await expectDoorstep(student, "This room has ended");
});

for (const fault of ["drops upgrades", "holds upgrades"] as const) {
  test(`behind a proxy that ${fault} the page polls within 5 s, and goes back to a socket unnoticed`, async ({
    page,
    server,
  }) => {
    const link = await server.link();
    link.fail(fault);
    // The 5 s are on the page's clock, which stands still while a busy machine works.
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    const dialled = page.waitForEvent("websocket");
    await page.goto(link.to((await server.createRoom(bridge)).hostPage));
    await dialled;
    const polled = page.waitForRequest(isPoll);
    await page.clock.runFor(3_000);
    await polled;
    await page.clock.resume();
    await expectLive(page);
    await press(page, "w");
    await expectCell(page, 7, 4, "frog on log");

    const statuses = await watchStatus(page);
    const heard: string[] = [];
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(`${payload}`)));
    link.allowUpgrades();
    await expect.poll(() => heard.join(), { timeout: 60_000 }).toContain('"snapshot"');
    await press(page, "w");
    await expect.poll(() => heard.join()).toContain('"ack"');
    await expectCell(page, 6, 4, "frog on log");
    expect(await statuses()).toEqual(["Live"]);
  });
}

test("polled taps travel together, show at once, and apply in order whichever arrives first", async ({
  server,
  device,
}) => {
  const link = await server.link();
  link.fail("drops upgrades");
  const phone = await device(link.to((await server.createRoom(bridge)).hostPage), PHONE);
  await expectLive(phone);
  const held = await holdRequests(phone, 3);

  for (const name of ["up", "left", "right"]) await button(phone, `Move ${name}`).tap();
  await expect.poll(() => held.length).toBe(3);
  await expect(phone.locator(".sending-moves svg")).toHaveCount(3);
  await expect(button(phone, "Move up")).toHaveAttribute("data-sending");
  await expectCell(phone, 8, 4, "frog on bank");

  for (const release of held.reverse()) await release();
  await expect(phone.locator(".sending-moves, [data-sending]")).toHaveCount(0);
  await expectCell(phone, 7, 4, "frog on log");
  expect((await roomState(phone)).stats).toMatchObject({ turns: 3, lives: 3 });
});

test("a polled request behind a refused one still goes, and one whose answer is lost is played once", async ({
  page,
  server,
}) => {
  const room = await server.createRoom(bridge);
  const host = await server.join(room.code, { token: room.token });
  const link = await server.link();
  link.fail("drops upgrades");
  await page.goto(link.to(room.hostPage));
  await expectLive(page);

  const held = await holdRequests(page, 2);
  await press(page, "aw");
  await expect.poll(() => held.length).toBe(2);
  // The first is refused because a poll is open, and the second is sent again only once that is over.
  await host.request({ type: "poll_open", kind: "move" });
  await page.route(/\/requests/, (route) => host.request({ type: "poll_cancel" }).then(() => route.continue()), {
    times: 1,
  });
  await held[0]?.();
  await expect(toast(page)).toBeVisible();
  await expectCell(page, 7, 4, "frog on log");

  await page.route(/\/requests/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const resent = page.waitForResponse(/\/requests/);
  await press(page, "w");
  await resent;
  await expectCell(page, 6, 4, "frog on log");
  expect((await roomState(page)).stats.turns).toBe(2);
});

test("over HTTP/1.1, a browser's polling tabs leave connections free for moves", async ({ server, page }) => {
  const link = await server.link();
  link.fail("drops upgrades");
  const room = await server.createRoom(bridge);
  const host = await server.join(room.code, { token: room.token });
  await page.goto(link.to(room.hostPage));
  const tabs: Page[] = [];
  for (const address of [`${room.page}/projector`, room.page, room.page, room.page]) {
    const tab = await page.context().newPage();
    // Each student's tab keeps its own key, as if it were the only one.
    if (tabs.length > 0) await tab.addInitScript(() => localStorage.clear());
    await tab.goto(link.to(address));
    await expectLive(tab);
    tabs.push(tab);
  }
  const students = tabs.slice(1);
  await host.request({ type: "breakout_open", size: 1 });
  for (const tab of students) await expect(tab.getByRole("heading", { level: 1 })).toHaveText(/Group \d/);

  // Eight links poll now. Once each has been heard from, it is known which of them hold a connection.
  const waits = new Map<string, string | null>();
  for (const [place, tab] of [page, ...tabs].entries()) {
    tab.on("request", (request) => {
      const { pathname, searchParams } = new URL(request.url());
      if (isPoll.test(request.url())) waits.set(place + pathname, searchParams.get("wait"));
    });
  }
  await expect.poll(() => [...waits.values()].sort().join("")).toBe("00000333");
  for (const tab of students) await press(tab, "w");
  for (const tab of students) await expectCell(tab, 7, 4, "frog on log");

  await page.close();
  waits.clear();
  await expect.poll(() => [...waits.values()].sort().join("")).toBe("0000333");
});

test("a page whose polls or moves are late does not say that it is live @waits", async ({ server, device }) => {
  const link = await server.link();
  link.fail("drops upgrades");
  const room = await server.createRoom(bridge);
  const host = await server.join(room.code, { token: room.token });
  const phone = await device(link.to(room.hostPage), PHONE);
  await expectLive(phone);

  link.delayMs = 1_200;
  await host.play("w");
  await expect(connection(phone)).toHaveText("Catching up");
  await inspect(phone, "catching-up");
  link.delayMs = 0;
  await expectLive(phone);

  // The polls go on meanwhile, and must not hide that the request is lost.
  await holdRequests(phone, 1);
  await press(phone, "w");
  await expect(connection(phone)).toHaveText("Catching up");
  await expectCell(phone, 6, 4, "frog on log");
  await expectLive(phone);
});

test("a network that keeps cutting sockets is polled through", async ({ page, server }) => {
  await page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((message) => {
      socket.send(message);
      if (`${message}`.includes('"snapshot"')) void socket.close();
    });
  });
  const polled = page.waitForRequest(isPoll, { timeout: 60_000 });
  await page.goto((await server.createRoom(bridge)).hostPage);
  await polled;
  await expectLive(page);
  await press(page, "w");
  await expectCell(page, 7, 4, "frog on log");
});

test("no socket is dialled while the server is away", async ({ page, server }) => {
  await page.goto((await server.createRoom()).page);
  await expectLive(page);
  let dialled = 0;
  page.on("websocket", () => dialled++);
  await server.kill();
  for (let tries = 0; tries < 2; tries++) await page.waitForEvent("requestfailed");
  expect(dialled).toBe(0);
  await server.start();
  await expectLive(page);
});
