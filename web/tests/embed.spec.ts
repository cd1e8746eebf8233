import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { bridge, click, expectLive, press } from "./room-helpers";
import { test as base, expect, expectAccessible } from "./support";

/** Another site, which shows whatever HTML its address holds. */
const test = base.extend<{ course: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  course: async ({}, use) => {
    const site = createServer((request, response) => {
      response.setHeader("Content-Type", "text/html");
      response.end(`<!doctype html><h1>Week 3</h1>${decodeURIComponent(request.url?.split("?")[1] ?? "")}`);
    }).listen(0, "127.0.0.1");
    await once(site, "listening");
    await use(`http://course.test:${(site.address() as AddressInfo).port}`);
    site.close().closeAllConnections();
  },
});

async function snippet(page: Page) {
  await page.getByText("Put it in a course page").click();
  return page.getByLabel("HTML to embed").inputValue();
}

function blockStorageInFrames() {
  if (self === top) return;
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  }
}

test("a room, its replay and a homework work inside a course page with storage blocked", async ({
  startServer,
  device,
  course,
}) => {
  const server = await startServer({ flags: ["--frame-ancestors", course] });
  const room = await server.createRoom(bridge);
  const teacher = await device(room.hostPage);
  await teacher.getByRole("button", { name: /^Invite/ }).click();
  const html = await snippet(teacher);
  expect(html).not.toContain(room.token);
  await expectAccessible(teacher);

  const student = await device("about:blank");
  await student.context().addInitScript(blockStorageInFrames);
  const show = (embedded: string) => student.goto(`${course}/?${encodeURIComponent(embedded)}`);
  const frame = student.frameLocator("iframe");
  await show(html);
  await expect(frame.getByRole("status", { name: "Connection" })).toHaveText("Live");
  await (await server.join(room.code, { token: room.token })).play("w");
  await expect(frame.getByRole("gridcell", { name: /frog on log/ })).toBeAttached();

  const name = await frame.locator(".me bdi").innerText();
  const opened = student.context().waitForEvent("page");
  await frame.getByRole("link", { name: "Open in its own tab" }).click();
  const tab = await opened;
  await expectLive(tab);
  await expect(tab.locator(".me bdi")).toHaveText(name);
  await expect(tab).toHaveURL(room.page);

  await teacher.reload();
  await click(teacher, "Take home");
  await show(await snippet(teacher));
  await expect(frame.getByRole("slider")).toBeVisible();

  const lesson = `# Logs\n\n## Hop\n\`\`\`frogger\n${bridge.level}\`\`\`\npredict: w\n`;
  await teacher.goto((await server.createRoom({ lesson, pace: "own" })).hostPage);
  await show(await snippet(teacher));
  await frame.getByRole("button", { name: "Begin" }).click();
  await frame.getByRole("button", { name: "Show the question" }).click();
  await frame.getByRole("region", { name: "Poll" }).getByRole("button").first().click();
  // Only a member can see their own answers, so the token has come along to the next page.
  const personal = await frame.locator(".personal-code").innerText();
  await frame.getByRole("link", { name: "Finish, and see how you did" }).click();
  await expect(frame.getByRole("heading", { name: /your answers/i })).toBeVisible();

  // The course page, loaded anew, knows nobody.
  await student.goto("about:blank");
  await show(await teacher.getByLabel("HTML to embed").inputValue());
  await frame.getByRole("button", { name: "I have a personal code" }).click();
  await frame.getByLabel("Your personal code").fill(personal);
  await student.keyboard.press("Enter");
  await expect(frame.getByRole("region", { name: "Poll" })).toContainText("The rule");
});

test("a framed homework replays in place, and its own tab leaves the teacher the host", async ({
  startServer,
  page,
  course,
}) => {
  const server = await startServer({ flags: ["--frame-ancestors", course] });
  const lesson = `# Logs\n\n## Cross\n\`\`\`frogger\n${bridge.level}\`\`\`\nchallenge: 8 moves\n`;
  const room = await server.createRoom({ lesson, pace: "own" });
  await page.context().addInitScript(blockStorageInFrames);
  await page.goto(room.hostPage);
  await page.goto(`${course}/?${encodeURIComponent(await snippet(page))}`);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Begin" }).click();
  await frame.getByRole("button", { name: "Move up" }).click();
  await press(page, "wwwwwww");
  await frame.getByRole("button", { name: "Replay" }).click();
  await expect(frame.getByRole("region", { name: "Timeline" })).toContainText("moved up");

  const opened = page.context().waitForEvent("page");
  await frame.getByRole("link", { name: "Open in its own tab" }).click();
  const tab = await opened;
  await expect(tab.getByText("In this tab only. The browser stays the host")).toBeVisible();
  await tab.getByRole("button", { name: /^Continue as/ }).click();
  await expect(tab.getByText("Solved, and saved.")).toBeVisible();
  await tab.reload();
  await expect(tab.getByText("Solved, and saved.")).toBeVisible();
  await tab.close();
  await page.goto(room.page);
  await expect(page.getByText("1 student has begun")).toBeVisible();
});

test("a server that any site may embed shows in a slide that is opened from a file", async ({
  startServer,
  page,
}, info) => {
  const server = await startServer({ flags: ["--frame-ancestors", "*"] });
  const slide = info.outputPath("slide.html");
  writeFileSync(
    slide,
    `<iframe allow="screen-wake-lock" width="900" height="600" src="${(await server.createRoom()).page}/projector"></iframe>`,
  );
  await page.goto(pathToFileURL(slide).href);
  await expect(page.frameLocator("iframe").getByRole("status", { name: "Connection" })).toHaveText("Live");
});

test("by default no site may embed the pages, and the snippet says whom to ask", async ({ page, server }) => {
  const room = await server.createRoom();
  expect((await page.goto(room.hostPage))?.headers()["content-security-policy"]).toContain("frame-ancestors 'none'");
  await page.getByRole("button", { name: /^Invite/ }).click();
  await snippet(page);
  await expect(page.getByText("--frame-ancestors")).toBeVisible();
});
