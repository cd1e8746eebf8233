import { once } from "node:events";
import { get } from "node:http";
import type { Page } from "@playwright/test";
import WebSocket from "ws";
import { expectCell } from "./board-helpers";
import { type Edit, test } from "./proxy-helpers";
import { bridge, click, closeDialog, expectLive } from "./room-helpers";
import { expect, PHONE } from "./support";

const SUB_PATH = "/cs1/games";
const TRUST_PROXY = ["--trusted-proxies", "127.0.0.1"];
/** Left to itself, nginx sends the upstream's name as Host. */
const REWRITE_HOST: Edit = [/proxy_set_header (Host|X-Forwarded-\w+) .*/g, ""];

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
  await expect(student.getByRole("listitem").filter({ hasText: "Open a live connection" })).toContainText("Passed");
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
