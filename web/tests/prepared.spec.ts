import type { Page } from "@playwright/test";
import { button, expectCell, expectNoSidewaysScroll, middleOf } from "./board-helpers";
import { bridge, click, closeDialog, dialog, expectLive, overhear, press, region, toast } from "./room-helpers";
import { expect, expectAccessible, PHONE, PROJECTOR, test } from "./support";

const RIVER = `\`\`\`frogger
o ~ o ~ o ~ o ~ o
~ ~ ~ ~ L ~ ~ ~ ~
~ ~ ~ ~ L ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ ~ L ~ ~ ~ ~
L L ~ L L L ~ B L
~ ~ ~ ~ L ~ ~ ~ ~
~ ~ ~ ~ L ~ ~ ~ ~
x x x x F x x x x
\`\`\``;

const MARKUP = "<img src=x onerror=alert(1)> [a](javascript:alert(1))";

const LESSON = `# Wöche 3

## One log or two?
Look at **row 5**. ${MARKUP}
> PRIVATE

${RIVER}
predict: r 5 3

## Build a bridge
LATER
challenge: 1 edit, 8 moves
`;

const lesson = (page: Page) => region(page, "Lesson");
const source = (page: Page) => page.getByRole("textbox", { name: "Lesson text" });
const step = (page: Page, number: number) => page.getByRole("listitem", { name: `Step ${number}`, exact: true });
const choose = (page: Page) => page.locator("button.poll-choice").first().click();

test("a teacher writes a lesson, mends it, adds a position and passes it on", async ({ page, server, device }) => {
  const slip = LESSON.replace("r 5 3", "jump");
  await page.goto(server.url);
  await page.getByRole("link", { name: "Write your own" }).click();
  await source(page).fill(slip);
  await click(page, "Line 18");
  await page.reload();
  await expect(source(page)).toHaveValue(slip);
  await click(page, "Line 18");
  await page.keyboard.insertText("predict: r 5 3");
  await expect(page.getByText("2 steps, no mistakes")).toBeVisible();
  await expect(step(page, 1)).toContainText(MARKUP);
  await expect(step(page, 1)).toContainText("whole unbroken run");
  await expect(step(page, 2)).toContainText("With no edit, it cannot be won");
  await expectAccessible(page);

  const room = await page.context().newPage();
  await room.goto((await server.createRoom(bridge)).hostPage);
  await click(room, "Add this position to a lesson");
  await room.getByLabel("The step's heading").fill("From the room");
  await click(dialog(room), "Add the step");
  await page.bringToFront();
  await expect(step(page, 3)).toContainText("From the room");
  const text = await source(page).inputValue();

  await click(page, "Copy link");
  const { hash } = new URL(await page.getByRole("textbox", { name: "Lesson link" }).inputValue());
  const colleague = await device(`${server.url}lesson${hash}).`, PHONE);
  await expect(source(colleague)).toHaveValue(text);
  await expect(step(colleague, 3)).toBeVisible();
  await expectNoSidewaysScroll(colleague);
  await colleague.goto(`${server.url}lesson${hash.slice(0, 100)}`);
  await expect(colleague.getByText("link is incomplete or damaged")).toBeVisible();

  // Opening something else leaves the draft where it was.
  await closeDialog(page);
  await click(page, "Open");
  const buffer = Buffer.from(`\ufeff${LESSON.replace("3", "4").replaceAll("\n", "\r\n")}`, "utf16le");
  await dialog(page).locator("[type=file]").setInputFiles({ name: "week.md", mimeType: "text/markdown", buffer });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Wöche 4");
  await click(page, "Open");
  await page.getByRole("link", { name: "Wöche 3" }).click();
  await expect(source(page)).toHaveValue(text);
});

test("a clicker takes the class through a question and a challenge", async ({ page: teacher, server, device }) => {
  const room = await server.createRoom({ lesson: LESSON });
  await teacher.goto(room.hostPage);
  const projector = await device(`${room.page}/projector#host=${room.token}`, PROJECTOR);
  const ana = await device("about:blank", PHONE);
  const heard = overhear(ana);
  await ana.goto(room.page);
  await expectLive(teacher, projector, ana);
  await expect(lesson(teacher)).toContainText("PRIVATE");
  await expect(lesson(ana)).toContainText(MARKUP);
  await expectAccessible(teacher);

  await projector.keyboard.press("PageDown");
  await choose(ana);
  await expect(ana.getByText("Your vote is in")).toBeVisible();
  await teacher.keyboard.press("PageUp");
  await expect(toast(teacher)).toContainText("Reveal or cancel");
  await expectAccessible(ana);
  expect(heard.join()).not.toMatch(/PRIVATE|LATER|"answer"/);
  await teacher.keyboard.press("PageDown");
  await expectCell(projector, 5, 3, "water");

  await expect(region(teacher, "Your controls")).not.toContainText("cannot be won");

  // Enter that is held down is one press.
  await button(teacher, "Next step").focus();
  await teacher.keyboard.down("Enter");
  await expect(button(teacher, "Start the challenge")).toBeEnabled();
  await teacher.keyboard.down("Enter");
  await teacher.keyboard.up("Enter");
  await expectCell(ana, 5, 3, "log");
  await expect(lesson(projector)).toContainText("Coming up: Win with at most 1 edit and 8 moves");
  await click(teacher, "Start the challenge");
  await expect(lesson(ana)).toContainText("1 edit and 8 moves left");
  await expect(button(ana, "Watch")).toBeHidden();
  await press(ana, "adadadad");
  await expect(lesson(ana)).toContainText("No moves left");
  await click(ana, "Start again");
  await expect(lesson(ana)).toContainText("8 moves left");
  await click(teacher, "End the challenge");
  await expect(teacher.getByRole("link", { name: "See the report" })).toBeVisible();
  await expect(lesson(ana)).toContainText("The challenge is over.");
  await expect(ana.getByRole("link", { name: "Your answers" })).toBeInViewport();
  expect(heard.join()).not.toContain("PRIVATE");
});

test("homework goes on after a reload and a killed server", async ({ page: teacher, server, device }) => {
  await teacher.goto(`${server.url}lesson`);
  await source(teacher).fill(LESSON);
  await click(teacher, "Start the lesson");
  await teacher.getByRole("radio", { name: "As homework" }).check();
  await teacher.getByLabel("Put students' names in the report").check();
  await click(teacher, "Open a fresh room");
  const { pathname } = new URL(await teacher.getByRole("textbox", { name: "Homework link" }).inputValue());

  const ana = await device(server.url + pathname.slice(1), PHONE);
  await ana.getByLabel("Your name").fill("Ana");
  await click(ana, "Begin");
  // A tap that lands on a choice just as it appears is no answer. It comes from inside the page, to be that early.
  const early = ana.waitForFunction(() => {
    const choice = document.querySelector<HTMLElement>("button.poll-choice");
    choice?.click();
    return choice;
  });
  await click(ana, "Show the question");
  await early;
  await expect(region(ana, "You")).toContainText("In the teacher's report you are Ana");
  await expect(button(ana, "Next step")).toBeDisabled();
  await expectAccessible(ana);
  await choose(ana);
  const rule = ana.locator(".poll-rule").first();
  await expect(rule).toBeInViewport({ ratio: 1 });
  expect((await middleOf(rule)).y).toBeLessThan((await ana.getByRole("navigation").boundingBox())?.y ?? 0);
  await click(ana, "Next step", "Edit");
  await ana.getByRole("textbox", { name: /command/i }).fill("t 3 4");
  await ana.keyboard.press("Enter");
  await expect(lesson(ana)).toContainText("0 edits and 8 moves left");

  await server.kill("SIGKILL");
  await server.start();
  await ana.reload();
  await expect(lesson(ana)).toContainText("0 edits and 8 moves left");
  await press(ana, "wwwwwwww");
  await expect(lesson(ana)).toContainText("Solved");
  await ana.getByRole("link", { name: "Finish, and see how you did" }).click();
  await expect(ana.getByText("Build a bridge")).toBeVisible();

  await expect(teacher.getByText("1 student has begun")).toBeVisible();
  await click(teacher, "Try it yourself", "Show the question");
  await expect(region(teacher, "Poll")).toContainText("Your first answer counts.");
  await click(teacher, "Stop trying it");
  await teacher.getByRole("link", { name: "See the report" }).click();
  await expect(teacher.getByText("Ana", { exact: true })).toBeVisible();
});
