import { once } from "node:events";
import { get } from "node:http";
import type { Page } from "@playwright/test";
import WebSocket from "ws";
import { expectCell } from "./board-helpers";
import { adding, type Edit, NO_UPGRADES, test } from "./proxy-helpers";
import { BRIDGE, bridge, click, closeDialog, download, expectLive, region } from "./room-helpers";
import { inspect } from "./screen-helpers";
import { expect, PHONE } from "./support";

const SUB_PATH = "/cs1/games";
const TRUST_PROXY = ["--trusted-proxies", "127.0.0.1"];
/** Left to itself, nginx sends the upstream's name as Host. */
const REWRITE_HOST: Edit = [/proxy_set_header (Host|X-Forwarded-\w+) .*/g, ""];

const step = (page: Page, title: string) => page.getByRole("listitem").filter({ hasText: title });

type Device = (url: string, options?: object) => Promise<Page>;

/** A teacher opens a room at `home`, and a student follows the link. Nothing may stray from there, or fail. */
async function holdALesson(device: Device, home: string) {
  const strays: string[] = [];
  const open = async (url: string, options?: object) => {
    const page = await device("about:blank", options);
    page.on("response", (response) => {
      const inside = `${response.url()}/`.startsWith(home);
      if (!inside || response.status() >= 400) strays.push(`${response.status()} ${response.url()}`);
    });
    await page.goto(url);
    return page;
  };

  // People leave the last slash off.
  const teacher = await open(home.slice(0, -1));
  const protocolOf = () =>
    (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming).nextHopProtocol;
  expect(await teacher.evaluate(protocolOf)).toBe("h2");
  await click(teacher, "Play Frogger");
  await expectLive(teacher);
  const link = `${home}r/${teacher.url().split("/").at(-1)}`;
  expect(teacher.url()).toBe(link);
  await teacher.getByRole("button", { name: /^Invite/ }).click();
  await expect(teacher.getByLabel("Room link", { exact: true })).toHaveValue(link);
  await expect(teacher.getByRole("img", { name: `QR code for ${link}` })).toBeVisible();
  await closeDialog(teacher);

  const student = await open(link, PHONE);
  await expectLive(student);
  await teacher.keyboard.press("a");
  await expectCell(student, 8, 3, "frog on bank");

  await teacher.goto(`${link}/projector`);
  await expect(teacher.getByRole("img", { name: `QR code for ${link}` })).toBeVisible();
  const created = await student.evaluate(async () => {
    return (await fetch("api/rooms", { method: "POST", body: JSON.stringify({ game: "maze" }) })).json();
  });
  expect(created.url).toBe(`${home}r/${created.code}`);
  await student.goto(`${home}check`);
  await expect(step(student, "Open a live connection")).toContainText("Passed");
  expect(strays).toEqual([]);
}

for (const program of ["nginx", "caddy"] as const) {
  test(`${program} with TLS on another port needs no public URL`, async ({ newProxy, startServer, device }) => {
    const proxy = await newProxy();
    await proxy[program](await startServer({ flags: TRUST_PROXY }));
    await holdALesson(device, `${proxy.origin}/`);
  });

  test(`${program} serves a sub-path`, async ({ newProxy, startServer, device }) => {
    const proxy = await newProxy();
    const home = `${proxy.origin}${SUB_PATH}/`;
    await proxy[program](await startServer({ flags: ["--public-url", home, ...TRUST_PROXY] }), SUB_PATH);
    await holdALesson(device, home);
  });
}

test("nginx sends an address typed without https:// on to it", async ({ newProxy, startServer }) => {
  const proxy = await newProxy();
  await proxy.nginx(await startServer({ flags: TRUST_PROXY }));
  const request = get({ socketPath: proxy.plainSocket, path: "/r/4WHQWS", headers: { host: "games.school.example" } });
  const [response] = await once(request, "response");
  expect([response.statusCode, response.headers.location]).toEqual([308, "https://games.school.example/r/4WHQWS"]);
  response.destroy();
});

test("the public URL is enough for a proxy that rewrites Host and strips the sub-path", async ({
  newProxy,
  startServer,
  device,
}) => {
  const proxy = await newProxy();
  const home = `${proxy.origin}${SUB_PATH}/`;
  const server = await startServer({ flags: ["--public-url", home] });
  await proxy.nginx(server, SUB_PATH, [REWRITE_HOST, ["proxy_pass http://gridroom;", "proxy_pass http://gridroom/;"]]);
  await holdALesson(device, home);

  const { code } = await server.createRoom();
  const foreign = new WebSocket(`wss://127.0.0.1:${proxy.port}${SUB_PATH}/api/rooms/${code}/ws`, {
    origin: "https://elsewhere.test",
    rejectUnauthorized: false,
  });
  expect(String(await once(foreign, "error"))).toContain("403");
  await expect.poll(() => server.log).toMatch(new RegExp(`https://elsewhere.test.*${home}`));
});

test("a rewritten Host without a public URL is explained on the page and in the log", async ({
  newProxy,
  server,
  page,
}) => {
  const proxy = await newProxy();
  await proxy.nginx(server, "", [REWRITE_HOST]);
  await page.goto(proxy.origin);
  await click(page, "Play Frogger");
  await expect(page.getByText("--public-url")).toBeVisible();
  await expect.poll(() => server.log).toContain(`"origin":"${proxy.origin}","host":"gridroom"`);
});

const LESSON = `# Logs\n\n## Hop\n> Note: Ask the back row.\n\n\`\`\`frogger\n${BRIDGE}\`\`\`\npredict: w\n`;

test("behind a password, a link that holds it opens everything, and a wrong code does not log anyone out", async ({
  newProxy,
  startServer,
  device,
}) => {
  const server = await startServer({ flags: ["--create-key", "chalk"] });
  const proxy = await newProxy();
  await proxy.nginx(server, "", [adding("auth_basic CS1; auth_basic_user_file logins; access_log access.log;")]);
  const teacher = await device(proxy.originWithLogin);
  await teacher.getByLabel("Create key").fill("chalk");
  await click(teacher, "Play Frogger");
  await expectLive(teacher);
  await teacher.keyboard.press("a");
  await expectCell(teacher, 8, 3, "frog on bank");
  await click(teacher, "Take home");
  expect(await download(teacher, "Download the input")).toMatch(/\na\n$/);
  expect(await teacher.getByLabel("Replay link", { exact: true }).inputValue()).not.toContain("sesame");
  await teacher.goto(`${teacher.url()}/replay`);
  await expect(region(teacher, "Timeline")).toContainText("of 1");
  await teacher.goto(`${proxy.origin}/compare`);
  await click(teacher, "Show me an example");
  await expect(region(teacher, "Comparison")).toContainText("First difference");

  const { code, token } = await server.createRoom({ lesson: LESSON, pace: "own", create_key: "chalk" });
  const student = await device("about:blank", PHONE);
  await student.routeWebSocket(/\/ws$/, (socket) => socket.close());
  await student.goto(`${proxy.originWithLogin}/r/${code}`);
  await click(student, "I have a personal code");
  await student.getByRole("textbox", { name: "Your personal code" }).fill("BBBBB-BBBBB");
  await click(student, "Carry on");
  await expect(student.getByText("Nobody in this room has that personal code")).toBeVisible();
  await student.reload();
  await click(student, "Begin", "Show the question");
  await student.locator("button.poll-choice").first().click();
  await expect(region(student, "Poll")).toContainText("The rule");

  const steps = teacher.waitForResponse(/\/lesson$/);
  const inClass = await server.createRoom({ lesson: LESSON, create_key: "chalk" });
  await teacher.goto(`${proxy.originWithLogin}/r/${inClass.code}#host=${inClass.token}`);
  expect((await steps).status()).toBe(200);
  await teacher.goto(`${proxy.origin}/r/${code}/report#host=${token}`);
  expect(await download(teacher, "Download CSV")).toContain("What happens if the frog goes up?");
  await teacher.goto(`${proxy.origin}/check`);
  await expect(step(teacher, "Send requests")).toContainText("Passed");
  expect(proxy.accessLog).toContain("/updates?cursor=");
  expect(proxy.accessLog).not.toContain(token);
});

test("/check names what a proxy keeps from the pages", async ({ newProxy, server, device }) => {
  const phone = await device("about:blank", PHONE);
  const faults: [Edit[], string][] = [
    [[adding('proxy_set_header Gridroom-Token "";')], "drops the header Gridroom-Token"],
    [[adding('proxy_set_header Gridroom-Caller "";')], "drops the header Gridroom-Caller"],
    [[adding("limit_except GET POST { deny all; }")], "A DELETE request does not get through"],
    [[adding("client_max_body_size 64k;")], "refuses a request of this size"],
    [[REWRITE_HOST], "must set --public-url"],
    [
      [
        ["upstream gridroom", "proxy_cache_path cache keys_zone=all:1m; $&"],
        adding("proxy_cache all; proxy_cache_valid 1m; proxy_ignore_headers Cache-Control;"),
      ],
      "gives one person's answers to another",
    ],
    [[NO_UPGRADES, adding("proxy_read_timeout 1s;")], "A request that waits for news was cut off after"],
  ];
  for (const [edits, cause] of faults) {
    const proxy = await newProxy();
    await proxy.nginx(server, "", edits);
    await phone.goto(`${proxy.origin}/check`);
    await expect(phone.getByText(cause)).toBeVisible();
  }
  await inspect(phone, "check-cut");
});

test("a proxy that allows 5 s of silence is polled through, and named by /check @waits", async ({
  newProxy,
  server,
  device,
}) => {
  const proxy = await newProxy();
  await proxy.nginx(server, "", [adding("proxy_read_timeout 5s;")]);
  const checked = await device(`${proxy.origin}/check`, PHONE);
  const { code, token } = await server.createRoom(bridge);
  const player = await device("about:blank");
  await player.routeWebSocket(/\/ws$/, (socket) => socket.close());
  await player.goto(`${proxy.origin}/r/${code}#host=${token}`);
  const polls: number[] = [];
  player.on("response", (response) => response.url().includes("/updates") && polls.push(response.status()));

  await expect(step(checked, "Open a live connection")).toContainText(/cuts WebSockets after \d+ s of silence/);
  await expect(checked.getByRole("status")).toHaveText("This device can play, with a catch.");
  await inspect(checked, "check-silence");
  await player.keyboard.press("w");
  await expectCell(player, 7, 4, "frog on log");
  expect([...new Set(polls)]).toEqual([200]);
});

test("a comparison that a proxy gives up on is asked for again", async ({ server, page }) => {
  await page.clock.install();
  await page.route(
    /api\/compare/,
    async (route) => {
      await page.clock.fastForward(5_000);
      await route.fulfill({ status: 504, body: "Gateway Time-out" });
    },
    { times: 1 },
  );
  await page.goto(`${server.url}compare`);
  await click(page, "Show me an example");
  await expect(region(page, "Comparison")).toContainText("First difference");
});

test("Caddy logs no token with a request that fails", async ({ newProxy, server, page }) => {
  const proxy = await newProxy();
  await proxy.caddy(server);
  const { code, token } = await server.createRoom();
  await page.routeWebSocket(/\/ws$/, (socket) => socket.close());
  const polling = page.waitForRequest(/updates/);
  await page.goto(`${proxy.origin}/r/${code}#host=${token}`);
  await polling;
  await server.kill();
  await expect.poll(() => proxy.log, { timeout: 60_000 }).toContain("Gridroom-Caller");
  expect(proxy.log).not.toContain(token);
});

test("an idle room outlasts the proxies' default time-outs @waits", async ({ newProxy, server, device }) => {
  test.slow();
  const { code, token } = await server.createRoom(bridge);
  const [nginx, caddy] = [await newProxy(), await newProxy()];
  await Promise.all([nginx.nginx(server), caddy.caddy(server)]);
  const player = await device(`${nginx.origin}/r/${code}#host=${token}`);
  const watchers = [await device(`${nginx.origin}/r/${code}`), await device(`${caddy.origin}/r/${code}`)];
  await expectLive(player, ...watchers);
  let reconnections = 0;
  for (const page of [player, ...watchers]) page.on("websocket", () => reconnections++);

  // The silence is what is tested: nginx cuts a socket after 60 s of it.
  await player.waitForTimeout(66_000);

  await player.keyboard.press("w");
  for (const page of watchers) await expectCell(page, 7, 4, "frog on log");
  expect(reconnections).toBe(0);
});
