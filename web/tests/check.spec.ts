import type { Page } from "@playwright/test";
import { button, expectNoSidewaysScroll } from "./board-helpers";
import { expect, expectAccessible, PHONE, test } from "./support";

const verdict = (page: Page) => page.getByRole("status");
const step = (page: Page, title: string) => page.getByRole("listitem").filter({ hasText: title });

test("a phone on plain http is told that it is ready @waits", async ({ device, server }) => {
  const phone = await device(`http://school.test:${server.port}/check`, PHONE);
  await expect(verdict(phone)).toHaveText("This device is ready to play.", { timeout: 60_000 });
  await expect(step(phone, "Keep it open")).toContainText(/takes \d+ ms/);
  await expectNoSidewaysScroll(phone);
  await expectAccessible(phone);
});

test("a server that goes away is reported, and so is its return", async ({ page, server }) => {
  await page.goto(`${server.url}check`);
  await expect(step(page, "Open a live connection")).toContainText("Passed");
  await server.kill();
  await expect(step(page, "Keep it open")).toContainText("was cut off");
  await expect(verdict(page)).toHaveText("This device cannot play from here.");

  await button(page, "Check again").click();
  await expect(step(page, "Reach the server")).toContainText("The server does not answer");
  await expect(step(page, "Keep it open")).toContainText("Not tried");
  await expectAccessible(page);

  await server.start();
  await button(page, "Check again").click();
  await expect(step(page, "Open a live connection")).toContainText("Passed");
});

test("a network that refuses sockets is told apart from one that swallows messages @waits", async ({
  page,
  server,
}) => {
  let refuses = true;
  await page.routeWebSocket("**/api/check/ws", (socket) => (refuses ? socket.close() : undefined));
  await page.goto(`${server.url}check`);
  await expect(step(page, "Open a live connection")).toContainText(
    "blocks WebSockets, so this device uses long polling",
  );
  await expect(verdict(page)).toHaveText("This device can play, with a catch.");

  refuses = false;
  await button(page, "Check again").click();
  await expect(step(page, "Open a live connection")).toContainText("cuts WebSockets");
});

test("a server that cannot save is not called ready", async ({ page, startServer }) => {
  const server = await startServer({ store: "redis" });
  server.redis?.kill("SIGKILL");
  await page.goto(`${server.url}check`);
  await expect(step(page, "Reach the server")).toContainText("cannot save moves");
});

test("a browser that blocks site data can play, with a warning @waits", async ({ page, server }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    }),
  );
  await page.goto(`${server.url}check`);
  await expect(verdict(page)).toHaveText("This device can play, with a catch.", { timeout: 60_000 });
  await expect(step(page, "Remember you")).toContainText("blocks site data");
});
