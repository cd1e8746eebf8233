// A student is a person and not a browser. GRIDROOM_TEST_SCREENS names a folder to save pictures of the screens in.
import type { Page } from "@playwright/test";
import { button } from "./board-helpers";
import { BRIDGE, CLASSROOM, click, dialog, download, expectDoorstep, region, toast } from "./room-helpers";
import { inspect } from "./screen-helpers";
import { expect, gridroom, PHONE, PROJECTOR, test } from "./support";

const LESSON = `# Logs

## Which cells?
\`\`\`frogger
${BRIDGE}\`\`\`
predict: l 6 2 5

## The end
Well done.
`;

const NAMED = { lesson: LESSON, settings: CLASSROOM, report_names: true };

const choices = (page: Page) => page.locator("button.poll-choice");

async function enrol(page: Page, name: string, number?: string) {
  await page.getByLabel("Your name").fill(name);
  if (number) await page.getByLabel("Your student number").fill(number);
  await page.keyboard.press("Enter");
}

const firstSight = (page: Page) => region(page, "Your personal code").locator(".personal-code").innerText();

async function resume(page: Page, typed: string) {
  await page.getByRole("textbox", { name: "Your personal code" }).fill(typed);
  await click(page, "Carry on");
}

test("two students share a computer, and neither loses their homework", async ({ server, device }) => {
  const room = await server.createRoom({ ...NAMED, pace: "own" });
  const first = await device(room.page, PHONE);
  await expect(button(first, "Begin")).toBeVisible();
  await enrol(first, "Ana Berg");
  const anasCode = await firstSight(first);
  await inspect(first, "first-sight");
  await click(first, "I have noted it", "Show the question");
  await choices(first).first().click();
  await click(first, "Next step");
  await expect(region(first, "Lesson")).toContainText("Step 2");
  await first.reload();
  await expect(region(first, "Lesson")).toContainText("Step 2");

  const lab = await first.context().newPage();
  await first.close();
  await lab.goto(room.page);
  await expectDoorstep(lab, "Is this you?");
  await expect(lab.getByText("Ana Berg")).toBeVisible();
  await inspect(lab, "is-this-you");
  await click(lab, "No, I am someone else");
  await enrol(lab, "Bo Chen");
  await expect(region(lab, "Lesson")).toContainText("Step 1");
  await click(lab, "Leave this computer");
  await expect(dialog(lab)).toContainText(await firstSight(lab));
  await click(lab, "I have noted it: leave");
  await expect(button(lab, "Begin")).toBeVisible();
  await expect(region(lab, "Began on this computer")).toBeHidden();
  expect(await lab.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toMatch(/Ana|Bo /);

  await click(lab, "I have a personal code");
  await resume(lab, "BBBBB-BBBBB");
  await expect(lab.getByText("Nobody in this room has that personal code")).toBeVisible();
  await inspect(lab, "wrong-code");
  await resume(lab, ` ${anasCode.toLowerCase().replace("-", " – ")}.`);
  await expect(region(lab, "You")).toContainText("Ana Berg");
  await click(lab, "Previous step");
  await expect(region(lab, "Poll")).toContainText("This is practice. The answer that counts is your earlier one");
  await inspect(lab, "practice");
  await choices(lab).last().click();
  await expect(region(lab, "Poll")).toContainText(/which was (right|wrong)/);
  await click(lab, "Next step");
  await lab.getByRole("link", { name: "Finish, and see how you did" }).click();
  await expect(region(lab, "You")).toContainText("Ana Berg");
  await lab.getByRole("link", { name: "Go to the room" }).click();
  await expect(region(lab, "Lesson")).toContainText("Step 2");

  await lab.goto("about:blank");
  await lab.goto(room.page);
  await click(lab, "Yes, carry on");
  await expect(region(lab, "You")).toContainText("Ana Berg");
});

test("a student with no name and no code finds their place on a shared computer", async ({ server, device }) => {
  const room = await server.createRoom({ lesson: LESSON, settings: CLASSROOM, pace: "own" });
  const first = await device(room.page, PHONE);
  await click(first, "Begin", "Show the question");
  const name = await region(first, "You").locator("bdi").innerText();
  await choices(first).first().click();
  await click(first, "Next step");
  await expect(region(first, "Lesson")).toContainText("Step 2");

  const lab = await first.context().newPage();
  await first.close();
  await lab.goto(room.page);
  await click(lab, "No, I am someone else", "Begin");
  await expect(region(lab, "Lesson")).toContainText("Step 1");

  await lab.goto("about:blank");
  await lab.goto(room.page);
  await click(lab, "No, I am someone else");
  const earlier = region(lab, "Began on this computer").getByRole("button");
  await expect(earlier).toHaveCount(2);
  await inspect(lab, "began-here");
  await earlier.filter({ hasText: name }).click();
  await expect(region(lab, "Lesson")).toContainText("Step 2");

  // Leaving in one tab leaves the page of answers in another.
  const answers = await lab.context().newPage();
  await answers.goto(`${room.page}/report`);
  await click(answers, "Yes, carry on");
  await expectDoorstep(answers, "Your answers");
  await lab.bringToFront();
  await click(lab, "Leave this computer", "I have noted it: leave");
  await expect(earlier).toHaveCount(1);
  await expect(earlier).not.toContainText(name);
  await expect(answers.getByText("This browser does not know who you are")).toBeVisible();
});

test("a student leaves from their answers, and Back does not bring those back", async ({ server, page }) => {
  const room = await server.createRoom({ ...NAMED, pace: "own" });
  await page.goto(room.page);
  await enrol(page, "Ana Berg");
  const code = await firstSight(page);
  await page.goto(`${room.page}/report`);
  await click(page, "Yes, carry on", "Leave this computer", "I have noted it: leave");
  await click(page, "I have a personal code");
  await resume(page, code);
  await expect(region(page, "You")).toContainText("Ana Berg");

  // The headless shell keeps no page in memory. This is what one that is kept meets, if she leaves on a later page.
  await page.evaluate(() => {
    dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true }));
    for (const area of [localStorage, sessionStorage]) area.clear();
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
  });
  await expect(page.getByText("This browser does not know who you are")).toBeVisible();
});

test("a class gives its names, and the teacher keeps the report in order", async ({
  page: teacher,
  server,
  device,
}) => {
  const room = await server.createRoom({ ...NAMED, student_numbers: true });
  const host = await server.join(room.code, { token: room.token });
  const namesake = await server.join(room.code);
  await namesake.request({ type: "enrol", name: "Sam Lee", number: "z1" });
  await teacher.setViewportSize(PROJECTOR.viewport);
  await teacher.goto(room.hostPage);
  const sam = await device(room.page, PHONE);
  await enrol(sam, "Sam Le", "Z1");
  await expect(sam.getByText("already in this class")).toBeVisible();
  await inspect(sam, "class-door");
  await enrol(sam, "Sam Le", "z2");
  const code = await firstSight(sam);
  await click(sam, "I have noted it", "Sam Le");
  await enrol(sam, "Sam Lee");
  await expect(region(sam, "You")).toContainText("Sam Lee");

  await click(teacher, "Ask the question");
  await expect(region(teacher, "Poll")).toContainText("Only students answer.");
  await expect(choices(teacher)).toHaveCount(0);
  await choices(sam).first().click();
  await expect(sam.getByText("Your vote is in")).toBeVisible();
  await click(sam, "Take home", "Open my own copy");
  await expect(toast(sam)).toContainText("A copy could show you the answer");
  await click(sam, "Close");
  await click(teacher, "Reveal the answer");
  await expect.poll(() => host.state.poll?.answer).toBeDefined();
  const right = host.state.poll?.choices.indexOf(host.state.poll.answer ?? "") ?? 0;
  await expect(region(sam, "Poll")).toContainText("The rule");
  await click(teacher, "Show this step from its start", "Ask the question");
  await expect(region(sam, "Poll")).toContainText("This is practice");
  await choices(sam).nth(right).click();
  await expect(choices(sam).nth(right)).toHaveAttribute("aria-pressed", "true");
  await click(teacher, "Reveal the answer");
  await expect(region(sam, "Poll")).toContainText("That is the answer.");

  await host.request({ type: "configure", settings: { locked: true } });
  await teacher.goto(`${room.page}/report`);
  await expect(teacher.getByRole("row", { name: /Sam Lee \(z2\)/ })).toContainText(`${right === 0 ? 1 : 0} of 1`);
  await expect(teacher.getByText(code)).toBeHidden();
  await inspect(teacher, "named-report", true);
  await click(teacher, "Sam Lee (z2)", "Show the personal code");
  await expect(dialog(teacher)).toContainText(code);
  await teacher.getByLabel("Student number").fill("z3");
  await inspect(teacher, "student-record");
  await click(teacher, "Save", "Sam Lee (z1)", "Remove this student", "Remove for good");
  await expect(teacher.getByRole("rowheader")).toHaveText(["Sam Lee"]);
  expect(await download(teacher, "Gradebook for Canvas or Moodle")).toContain("Sam Lee,,z3,");

  const laptop = await device(room.page, PHONE);
  await click(laptop, "I have a personal code");
  await inspect(laptop, "locked-door");
  await resume(laptop, code);
  await expect(region(laptop, "You")).toContainText("Sam Lee");
});

test("a host link asks before it takes a student's place, and another's homework says why it is closed", async ({
  server,
  device,
}) => {
  const room = await server.createRoom({ ...NAMED, pace: "own" });
  const other = await server.join(room.code);
  await other.request({ type: "enrol", name: "Bo" });
  const page = await device(room.page, PHONE);
  await enrol(page, "Ana");
  const code = await firstSight(page);

  await page.goto(`${server.url}r/${other.you.breakout}/replay`);
  await expect(page.getByText("This is someone else's homework.")).toBeVisible();

  await page.goto(`${server.url}r/${other.you.breakout}`);
  await click(page, "Yes, carry on");
  await expect(page).toHaveURL(room.page);
  await expect(region(page, "You")).toContainText("Ana");

  await page.goto(room.hostPage);
  await expect(page.getByText("The browser then forgets Ana")).toContainText(code);
  await inspect(page, "which-key");
  await click(page, "Stay as Ana");
  await expect(region(page, "You")).toContainText("Ana");
  await expect(page).toHaveURL(room.page);
  await page.goto(room.hostPage);
  await page.getByRole("button", { name: /^Continue as the host/ }).click();
  await expect(page).toHaveURL(room.page);
  await page.goto("about:blank");
  await page.goto(room.page);
  await expect(page.getByText("2 students have begun")).toBeVisible();
});

test("a homework that was set back leads a student to begin again", async ({ server, page }, info) => {
  const room = await server.createRoom({ ...NAMED, pace: "own" });
  const backup = info.outputPath("rooms.backup");
  await server.kill();
  gridroom(["backup", backup, "--data", server.folder]);
  await server.start();
  await page.setViewportSize(PHONE.viewport);
  await page.goto(room.page);
  await enrol(page, "Ana");
  await expect(button(page, "Show the question")).toBeVisible();

  await server.kill();
  gridroom(["restore", backup, "--only", room.code, "--replace", "--data", server.folder]);
  await server.start();
  await expect(page.getByText("The homework has lost your place")).toBeVisible();
  // The student's own room can say so before the homework's has reconnected.
  await expect(page.getByRole("status", { name: "Connection" })).toHaveText("Live");
  await page.getByLabel("Your name").fill("Ana");
  await click(page, "Begin again", "Show the question");
  await expect(choices(page).first()).toBeVisible();
});

test("someone who missed an answer is told why the history starts late", async ({ server, device }) => {
  const room = await server.createRoom({ lesson: LESSON, settings: CLASSROOM });
  const host = await server.join(room.code, { token: room.token });
  for (let press = 0; press < 2; press++) await host.request({ type: "lesson_next" });
  await host.request({ type: "lesson_go", step: 1 });
  const late = await device(room.page, PHONE);
  await click(late, "Timeline");
  await expect(region(late, "Timeline")).toContainText("earlier steps are kept back");
  await expect(region(late, "Timeline")).not.toContainText("laid a log");
  await click(late, "Take home");
  await expect(button(late, "Download the input")).toBeVisible();
  await late.goto(`${room.page}/replay`);
  await expect(region(late, "Timeline")).toContainText("earlier steps are kept back");
});

test("a report names the work that it could not read", async ({ server, device }) => {
  const room = await server.createRoom({ ...NAMED, pace: "own" });
  await (await server.join(room.code)).request({ type: "enrol", name: "Ana" });
  const page = await device("about:blank", PHONE);
  // The server's own tests damage a store. This one adds what the server then says.
  await page.route("**/api/rooms/*/report", async (route) => {
    const report = await (await route.fetch()).json();
    report.students[0].unreadable = true;
    const unreadable = [{ room: `${room.code}.1.123456789`, students: ["Ana"], reason: "it is damaged" }];
    await route.fulfill({ json: { ...report, incomplete: true, unreadable } });
  });
  await page.goto(`${room.page}/report#host=${room.token}`);
  await expect(region(page, "Unreadable work")).toContainText("The work of Ana. It is damaged.");
  await expect(page.getByRole("row", { name: /Ana/ })).toContainText("Unreadable");
  await inspect(page, "unreadable", true);
});
