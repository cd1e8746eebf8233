// Visits every screen and dialog of a room. GRIDROOM_TEST_SCREENS names a folder to save pictures of them in.
import type { Page } from "@playwright/test";
import { cell } from "./board-helpers";
import { bridge, click, closeDialog, dialog, expectLive, region } from "./room-helpers";
import { inspect } from "./screen-helpers";
import { expect, PHONE, PROJECTOR, type Server, test } from "./support";

async function inspectDialog(page: Page, opener: string | RegExp, name: string, ready?: string) {
  await page.getByRole("button", { name: opener, exact: true }).click();
  await expect(dialog(page)).toContainText(ready ?? "");
  await inspect(page, name);
  await closeDialog(page);
}

/** A room in the middle of a lesson, with its addresses under a name that other devices could use. */
async function busyRoom(server: Server) {
  const room = await server.createRoom({ ...bridge, settings: { title: "CS1, Tuesday lab" } });
  const host = await server.join(room.code, { token: room.token });
  const crowd = await server.crowd(room.code, 12);
  for (const member of crowd.slice(0, 3)) await member.request({ type: "take_seat" });
  await crowd[3]?.request({ type: "set_role", role: "editor" });
  await crowd[3]?.play(["l 1 1 2", "t 2 7"]);
  await host.play("wda");
  const vote = (choices: string[]) =>
    Promise.all(
      crowd.map((member, index) =>
        member.request({ type: "vote", choice: choices[index % choices.length] ?? "", poll: host.state.poll?.id ?? 0 }),
      ),
    );
  const url = room.page.replace("127.0.0.1", "school.test");
  return { host, vote, url, hostUrl: `${url}#host=${room.token}` };
}

for (const [size, options] of Object.entries({ phone: PHONE, laptop: {} })) {
  test(`a student's screens on a ${size}`, async ({ server, device }) => {
    const { host, vote, url } = await busyRoom(server);
    const page = await device(url, options);
    await expectLive(page);
    await inspect(page, "student-watching");
    await inspectDialog(page, /^Invite/, "invite");
    await inspectDialog(page, "Change your name", "name");
    await inspectDialog(page, "Rules", "rules", "lily pad");
    await inspectDialog(page, "Take home", "take-home");
    await click(page, "Timeline", "Step back");
    await inspect(page, "student-timeline");
    await click(page, "Back to live", "Edit", "Log");
    await inspect(page, "student-editing");
    await click(page, "Watch", "Line up");
    await inspect(page, "student-queued");

    await host.request({ type: "poll_open", kind: "predict", command: "w", seconds: 600 });
    await vote(["safe", "safe", "drowned", "bitten"]);
    await page.getByRole("button", { name: /^It hops/ }).click();
    await inspect(page, "student-predicting");
    await host.request({ type: "poll_close" });
    await expect(page.getByText("You had it right!")).toBeVisible();
    await inspect(page, "student-answer");
    await host.request({ type: "poll_open", kind: "move" });
    await click(page, "Up");
    await inspect(page, "student-steering");
    await host.request({ type: "poll_close" });
    await expect(page.getByText("The class chose up.")).toBeVisible();
    await inspect(page, "student-steered");

    await host.request({ type: "breakout_open", size: 1 });
    await click(page, "Move up");
    await inspect(page, "student-group");
    await click(page, "Move up", "Move up", "Move up", "Move up");
    await expect(region(page, "Result")).toBeVisible();
    await inspect(page, "student-won");
    await page.goto(`${url}/replay`);
    await click(page, "Step forward");
    await inspect(page, "replay");
  });

  test(`a host's screens on a ${size}`, async ({ server, device }) => {
    const { vote, hostUrl } = await busyRoom(server);
    const page = await device(hostUrl, options);
    await expectLive(page);
    await inspect(page, "host-playing");
    await inspectDialog(page, /^Invite/, "host-invite");
    await inspectDialog(page, "Steer", "steer");
    await inspectDialog(page, "Change game or level", "load", "Your own level");
    await inspectDialog(page, "Members", "members", "13 people");
    await inspectDialog(page, "Settings", "settings");
    await click(page, "Hint");
    await expect(region(page, "Hint")).toContainText("can be won");
    await inspect(page, "host-hint");
    await click(page, "Hint", "Point");
    await cell(page, 5, 1).click();
    await inspect(page, "host-pointing");

    await click(page, "Point", "Predict");
    await inspect(page, "predict");
    await click(page, "Up");
    await expect(region(page, "Poll")).toBeVisible();
    await vote(["a", "b", "c", "d"]);
    await inspect(page, "host-poll");
    await click(page, "Close and reveal");
    await expect(page.getByText("3 of 12 had it right.", { exact: true })).toBeVisible();
    await inspect(page, "host-answer");
    await click(page, "Timeline", "Step back");
    await inspect(page, "host-timeline");

    await click(page, "Back to live", "Breakouts");
    await inspect(page, "breakouts");
    await click(page, "In pairs", "Put Group 2 on the projector");
    await inspect(page, "host-overview");
    await click(page, "Visit Group 1");
    await expect(page.getByRole("grid")).toBeVisible();
    await inspect(page, "host-visiting");
  });
}

test("the projector's screens", async ({ server, device }) => {
  const { host, vote, url } = await busyRoom(server);
  const page = await device(`${url}/projector`, PROJECTOR);
  async function inspectShowing(text: string, name: string) {
    await expect(page.locator("main")).toContainText(text);
    await inspect(page, name);
    // Nobody scrolls a projector, and an old one is only 1024 by 768.
    for (const viewport of [{ width: 1024, height: 768 }, { width: 1280, height: 720 }, PROJECTOR.viewport]) {
      await page.setViewportSize(viewport);
      await expect.poll(() => page.evaluate(() => document.documentElement.scrollHeight)).toBe(viewport.height);
    }
  }

  await inspectShowing("13 here", "projector");
  await host.request({ type: "poll_open", kind: "predict", command: "r 5 1", seconds: 600 });
  await vote(["run", "run", "cell", "row"]);
  await inspectShowing("12 votes", "projector-poll");
  await host.request({ type: "poll_close" });
  await inspectShowing("had it right", "projector-answer");
  await host.request({ type: "poll_open", kind: "move" });
  await vote(["w", "w", "a", "d"]);
  await host.request({ type: "poll_close" });
  await inspectShowing("The class chose", "projector-steered");
  const { seq } = await host.request({ type: "breakout_open", size: 2 });
  await host.request({ type: "spotlight", code: `${url.split("/").at(-1)}.${seq}.1` });
  await inspectShowing("Group 1", "projector-group");
  await host.request({ type: "breakout_close" });
  await host.play("wwwww");
  await host.request({ type: "poll_open", kind: "predict", command: "w" });
  await host.request({ type: "poll_close" });
  await inspectShowing("Victory!", "projector-won");
  await host.request({ type: "load", game: "maze" });
  await host.request({ type: "poll_open", kind: "predict", command: "d", seconds: 600 });
  await inspectShowing("A monster sees him", "projector-maze");
  await host.request({ type: "poll_close" });
  await inspectShowing("Nobody voted", "projector-maze-answer");
  await host.request({ type: "load", game: "survival", options: { height: 30, width: 40, seed: 7 } });
  await host.request({ type: "configure", settings: { locked: true } });
  await inspectShowing("Locked", "projector-survival");
});
