import type { Page } from "@playwright/test";
import { button, cell, expectCell } from "./board-helpers";
import {
  BRIDGE,
  click,
  closeDialog,
  dialog,
  download,
  expectDoorstep,
  expectLive,
  list,
  myName,
  press,
  region,
  toast,
} from "./room-helpers";
import { expect, gridroom, PHONE, PROJECTOR, test } from "./support";

const CROWD = 400;

const counts = (page: Page) => page.locator(".poll-count");

// Several screens animating in software would take most of the time.
test("a lesson from start to finish, with 400 students", async ({ page: teacher, server, device }) => {
  test.slow();
  const school = `http://school.test:${server.port}/`;

  await teacher.goto(school);
  await teacher.getByRole("radio", { name: "Classroom" }).check();
  await click(teacher, "Play Frogger", "Change game or level");
  await teacher.getByRole("button", { name: /^Your own level/ }).click();
  await dialog(teacher).locator("textarea").fill(BRIDGE);
  await click(teacher, "Load it for everyone");
  const [projector] = await Promise.all([
    teacher.context().waitForEvent("page"),
    teacher.getByRole("link", { name: "Projector" }).click(),
  ]);
  await projector.setViewportSize(PROJECTOR.viewport);
  // A covered tab draws once a second, and each click waits for two frames.
  await teacher.bringToFront();
  const code = await region(projector, "How to join").locator(".room-code").innerText();
  const [ana, bo] = [await device(school, PHONE), await device(`${school}r/${code}`, PHONE)];
  const screens = [teacher, projector, ana, bo];
  const allSee = (row: number, col: number, holds: string) =>
    Promise.all(screens.map((page) => expectCell(page, row, col, holds)));

  const crowd = await test.step("join", async () => {
    await ana.getByLabel("Room code").fill(`${code.slice(0, 3)} ${code.slice(3)}`.toLowerCase());
    await click(ana, "Join");
    await expectLive(...screens);
    const crowd = await server.crowd(code, CROWD);
    await expect(projector.getByText(`${CROWD + 3} here`)).toBeVisible();
    await expect(projector.getByRole("img", { name: `QR code for ${school}r/${code}` })).toBeVisible();
    await expect(projector.getByRole("button")).toHaveCount(2);
    await expect(region(ana, "Host tools")).toBeHidden();
    await expect(button(ana, "Edit")).toBeHidden();
    await expect(button(ana, "Change your name")).toBeHidden();
    return crowd;
  });
  const [anaName, boName] = [await myName(ana), await myName(bo)];

  /** Each of the crowd votes, and sends that vote a second time. */
  async function crowdVotes(choiceOf: (index: number) => string) {
    await expect.poll(() => crowd.every(({ state }) => state.poll?.open)).toBe(true);
    const votes = crowd.flatMap((member, index) => {
      const vote = { type: "vote", choice: choiceOf(index), poll: member.state.poll?.id ?? 0 } as const;
      const id = `vote-${vote.poll}`;
      return [member.request(vote, id), member.request(vote, index % 2 ? id : `${id}-again`)];
    });
    await Promise.all(votes);
  }

  await test.step("show", async () => {
    await click(teacher, "Point");
    await cell(teacher, 5, 1).click();
    for (const page of screens) await expect(page.getByText("The host points at row 5, column 1: log.")).toBeAttached();
    await click(teacher, "Point");
    await expect(projector.locator(".mark-pointer")).toBeHidden();
  });

  await test.step("predict, vote, reveal", async () => {
    await click(teacher, "Predict");
    await dialog(teacher).getByRole("radio", { name: "A sentence" }).check();
    await dialog(teacher).getByLabel("Command").fill("r 5 1");
    await click(teacher, "Ask");
    await expect(region(projector, "Poll")).toContainText("r 5 1");
    await crowdVotes((index) => ["cell", "run", "run", "refused"][index % 4] ?? "");
    await ana.getByRole("button", { name: /^Just that one cell/ }).tap();
    await ana.getByRole("button", { name: /still has a log/ }).tap();
    await bo.getByRole("button", { name: /no log left/ }).tap();
    await expect(region(projector, "Poll")).toContainText(`${CROWD + 2} votes`);
    await expect(counts(projector)).toHaveCount(0);

    await click(teacher, "Close and reveal");
    await expect(counts(projector)).toHaveText(["100", "201", "1", "100"]);
    await expect(projector.locator(".poll-result.right")).toContainText("still has a log");
    await expect(region(ana, "Poll")).toContainText("You had it right!");
    await expect(region(bo, "Poll")).toContainText("Not this time.");
    await allSee(5, 1, "water");
  });

  await test.step("the class steers, and 400 votes sent twice are 400", async () => {
    await click(teacher, "Steer");
    await teacher.getByRole("radio", { name: "None" }).check();
    await click(teacher, "Start the vote");
    await crowdVotes((index) => (index < 250 ? "w" : index < 350 ? "a" : "d"));
    await click(teacher, "Close and play");
    await expect(counts(projector)).toHaveText(["250", "100", "0", "50"]);
    await expect(region(projector, "Poll")).toContainText(`${CROWD} votes`);
    await allSee(7, 4, "frog on log");
    await click(teacher, "Put the result away");
  });

  await test.step("volunteers", async () => {
    await button(ana, "Line up").tap();
    await expect(ana.getByText("You are next to play.")).toBeVisible();
    await button(bo, "Line up").tap();
    await expect(bo.getByText("You are number 2 in line.")).toBeVisible();
    await expect(region(projector, "Seat")).toContainText(`${anaName}, ${boName}`);
    await click(teacher, `Hand over to ${boName}`);
    await expect(toast(bo)).toHaveText("It is your turn to play");
    await button(bo, "Move up").tap();
    await button(bo, "Move left").tap();
    await expect(region(projector, "Game").getByRole("img", { name: /^Lives: 2/ })).toBeVisible();
    await click(teacher, "Take back");
    await expect(button(bo, "Move up")).toBeHidden();
    await button(ana, "Leave the line").tap();

    await click(teacher, "Members");
    const rows = dialog(teacher).getByRole("listitem");
    await expect(dialog(teacher)).toContainText(`${CROWD + 3} people`);
    const firstPage = await rows.count();
    await click(teacher, "Show more");
    await expect(rows).toHaveCount(2 * firstPage);
    await teacher.getByLabel("Find someone by name").fill(anaName);
    await expect(rows.first()).toContainText(anaName);
    await closeDialog(teacher);
  });

  await test.step("rewind", async () => {
    await click(ana, "Timeline", "Step back");
    await expect(ana.locator("[aria-current=step]")).toContainText(`${boName} moved left`);
    await click(ana, "Step back");
    await expectCell(ana, 6, 4, "frog on log");
    await expectCell(bo, 8, 4, "frog on bank");
    await click(ana, "Back to live");

    await click(teacher, "Undo");
    await allSee(6, 4, "frog on log");
    await click(teacher, "Timeline");
    await teacher.getByRole("slider", { name: "Step" }).fill("1");
    await expectCell(teacher, 5, 1, "log");
    await click(teacher, "Rewind for all");
    await allSee(8, 4, "frog on bank");
    await allSee(5, 1, "log");
  });

  await test.step("breakouts", async () => {
    await click(teacher, "Breakouts", "Alone");
    const overview = region(teacher, "Breakout groups");
    await expect(overview).toContainText(`${CROWD + 2} groups`);
    for (const phone of [ana, bo]) await expect(phone.getByRole("heading", { level: 1 })).toHaveText(/^Group \d+$/);
    const anasGroup = await ana.getByRole("heading", { level: 1 }).innerText();
    await press(ana, "wwwwwwww");
    await expect(region(ana, "Result")).toContainText("Victory!");
    await expectCell(bo, 8, 4, "frog on bank");
    const inGroups = crowd.slice(0, 20).map(async ({ you, token }) => {
      await (await server.join(you.breakout ?? "", { token })).play("aaaawaaaawaaaaw");
    });
    await Promise.all(inGroups);

    await expect(overview.getByRole("radio", { name: "Lost 20" })).toBeVisible();
    await overview.getByRole("radio", { name: "Won 1" }).check();
    await expect(overview.getByRole("listitem")).toContainText([anaName]);
    await click(teacher, `Put ${anasGroup} on the projector`);
    await expect(region(projector, "Game")).toContainText(anaName);
    await expectCell(projector, 0, 4, "frog on lily pad");

    await click(teacher, "Call everyone back");
    await allSee(8, 4, "frog on bank");
    await expect(list(ana, "Playing")).toBeVisible();
  });

  await test.step("take it home", async () => {
    await press(teacher, "wwwwwwww");
    await expect(region(projector, "Result")).toContainText("Victory!");
    await click(ana, "Take home");
    const input = await download(ana, "Download the input");
    const output = await download(ana, "Download the expected output");
    expect(output).toContain("Wahoo!! You Won!");
    expect(gridroom(["play", "frogger"], input)).toBe(output);
    expect(await download(ana, "Download the starting level")).toContain(BRIDGE.slice(0, 17));

    await bo.goto(await ana.getByLabel("Replay link", { exact: true }).inputValue());
    await closeDialog(ana);
    await click(bo, "Last step");
    await expectCell(bo, 0, 4, "frog on lily pad");

    await click(teacher, "Settings", "Delete this room", "Delete it for good");
    await bo.reload();
    for (const page of [teacher, projector, ana]) await expectDoorstep(page, "This room has ended");
    await expectDoorstep(bo, "No room has that code");
  });
});
