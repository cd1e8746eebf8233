import type { Locator, Page } from "@playwright/test";
import { button, cell } from "./board-helpers";
import { click, dialog, expectLive, overhear, region } from "./room-helpers";
import { inspect } from "./screen-helpers";
import { expect, PHONE, test } from "./support";

const HALL = { viewport: { width: 1280, height: 800 } };

const CODE = `// Removes the log at (row, col), unless the frog is on it.
void remove_log(struct tile board[SIZE][SIZE], int row,
                int col) {
    int left = col;
    while (left > 0 && board[row][left - 1].type == LOG) {
        left--;
    }
    int right = col;
    while (/* this test */) {
        right++;
    }
    for (int c = left; c <= right; c++) {
        if (board[row][c].occupied) {
            return;
        }
    }
    for (int c = left; c <= right; c++) {
        board[row][c].type = WATER;
    }
}`;

const LESSON = `---
title: Loops
---
## The right end
~~~frogger first-hops
~~~
~~~c
${CODE}
~~~
Which test stays on the board?

- [ ] \`right <= SIZE && is_log(row, right + 1)\`
  > REASON one: it reads past the row.
- [x] \`right + 1 < SIZE && is_log(row, right + 1)\`
  > REASON two: it looks before it steps.
- [ ] \`is_log(row, right)\`
- [ ] None of these

## Which loop?
| op | meaning | example | result | precedence | associativity |
| -- | -- | -- | -- | -- | -- |
| < | less than | start < end | 1 | relational | left to right |

- [ ]
  ~~~python
  for c in range(start, end):
      row[c] = LOG
  ~~~
  > It leaves out \`end\`.
- [x]
  ~~~python
  for c in range(start, end + 1):
      row[c] = LOG
  ~~~

## The same code, played
~~~c
${CODE}
~~~
predict: r 7 4

## Together
challenge: 0 edits
`;

const choices = (page: Page) => page.locator("button.poll-choice");
const code = (page: Page) => region(page, "Lesson").locator("pre");

/** All of it is on the screen with no line wrapped, in letters that a hall can read. */
async function expectReadable(pre: Locator) {
  await expect(pre).toBeInViewport({ ratio: 1 });
  const { size, lines, cut } = await pre.locator("code").evaluate((code) => {
    const { fontSize, lineHeight } = getComputedStyle(code);
    const box = code.parentElement ?? code;
    const lines = Math.round(code.getBoundingClientRect().height / Number.parseFloat(lineHeight));
    return { size: Number.parseFloat(fontSize), lines, cut: box.scrollWidth > box.clientWidth + 1 };
  });
  expect({ lines, cut }).toEqual({ lines: 20, cut: false });
  expect(size).toBeGreaterThanOrEqual(18);
}

test("a class is asked about twenty lines of code, twice", async ({ page: teacher, server, device }) => {
  const room = await server.createRoom({ lesson: LESSON });
  await teacher.goto(room.hostPage);
  const projector = await device(`${room.page}/projector`, HALL);
  const ana = await device("about:blank", PHONE);
  const heard = overhear(ana);
  await ana.goto(room.page);
  await expectLive(teacher, projector, ana);
  await expectReadable(code(projector));
  await expect(code(ana).locator(".hl-keyword").first()).toHaveText("void");
  await inspect(projector, "code-before");

  // Two presses of a key. They come from inside the page, and the second only if it can come as soon as a finger's would.
  await button(teacher, "Ask the question").evaluate(async (ask: HTMLElement) => {
    const began = performance.now();
    ask.click();
    await new Promise((resolve) => setTimeout(resolve, 150));
    if (performance.now() - began < 350) ask.click();
  });
  await expect(choices(ana).last()).toBeInViewport({ ratio: 1 });
  await choices(ana).first().tap();
  await expect(region(teacher, "Poll")).toContainText("1 vote");
  await expectReadable(code(projector));
  await expect(projector.locator(".poll-choice").last()).toBeInViewport({ ratio: 1 });
  await expect(projector.locator(".room-code")).toBeInViewport({ ratio: 1 });
  await expect(code(ana)).toBeVisible();
  await inspect(projector, "code-open");
  await inspect(ana, "code-open", true);
  await inspect(teacher, "code-open");

  const warning = teacher.waitForEvent("dialog").then(async (asked) => asked.dismiss().then(() => asked.message()));
  await click(teacher, "Show this step from its start");
  expect(await warning).toContain("votes would be thrown away");
  await click(teacher, "Discuss and vote again");
  await expect(region(ana, "Poll")).toContainText("Second vote");
  await choices(ana).nth(2).tap();
  await expect(ana.getByText("Your vote is in")).toBeVisible();
  expect(heard.join()).not.toMatch(/REASON|"answer"/);
  await click(teacher, "Reveal the answer");
  await expect(region(ana, "Poll")).toContainText("Not this time.");
  await expect(projector.getByText("REASON two")).toBeInViewport({ ratio: 1 });
  await expectReadable(code(projector));
  await inspect(projector, "code-revealed");
  await inspect(ana, "code-revealed", true);

  await click(teacher, "Next step", "Ask the question");
  await expect(choices(ana).last()).toBeInViewport({ ratio: 1 });
  const heading = projector.getByRole("columnheader", { name: "associativity" });
  await expect(heading).toBeInViewport({ ratio: 0.99 });
  const linesOf = (cell: Element) => {
    const words = document.createRange();
    words.selectNodeContents(cell);
    return words.getClientRects().length;
  };
  expect(await heading.evaluate(linesOf), "a table's words stay whole").toBe(1);
  await inspect(ana, "code-choices");
  await inspect(projector, "code-choices");
  await click(teacher, "Reveal the answer", "Next step", "Ask the question");
  await expect(region(projector, "Poll")).toBeVisible();
  await expectReadable(code(projector));
  await inspect(projector, "code-predict");
  await click(teacher, "Reveal the answer");
  await expect(cell(projector, 8, 4)).toBeVisible();
  await inspect(projector, "code-played");

  // Whichever of a pair is not in the seat gets no palette for edits that would all be refused.
  const bo = await device(room.page, PHONE);
  await expectLive(bo);
  await click(teacher, "Next step", "Start in groups of 2");
  for (const phone of [ana, bo]) {
    await expect(phone.getByRole("heading", { level: 1 })).toHaveText("Group 1");
    await expect(region(phone, "Your controls")).toBeVisible();
    await expect(phone.getByRole("textbox", { name: /command/i })).toBeHidden();
  }

  await teacher.goto(`${room.page}/report`);
  await expect(teacher.getByRole("article").first()).toContainText("remove_log");
  await inspect(teacher, "code-report", true);
});

test("an ordinary question is homework, and can be tried again", async ({ server, device }) => {
  const room = await server.createRoom({ lesson: LESSON.slice(0, LESSON.indexOf("## The same")), pace: "own" });
  const ana = await device(room.page, PHONE);
  await click(ana, "Begin", "Show the question");
  await choices(ana).first().click();
  await expect(ana.getByText("REASON one")).toBeInViewport({ ratio: 1 });
  await inspect(ana, "code-homework");
  await click(ana, "Next step");
  await choices(ana).last().click();
  await expect(region(ana, "Poll")).toContainText("You had it right!");
  await ana.getByRole("link", { name: "Finish, and see how you did" }).click();
  const missed = region(ana, "Try these again");
  await expect(missed).toContainText("remove_log");
  await expect(missed).not.toContainText("REASON");
  await inspect(ana, "code-retry", true);
  await choices(ana).nth(1).tap();
  await expect(missed).toContainText("That is the answer.");
});

test("a draft keeps the question that it was given, and a link its text", async ({ page, server }) => {
  const source = page.getByRole("textbox", { name: "Lesson text" });
  await page.goto(`${server.url}lesson`);
  await source.fill(LESSON);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Loops");
  await inspect(page, "code-preview", true);

  const tab = await page.context().newPage();
  async function addPosition(level: object, ask: { kind: "where" | "predict"; command: string; piece?: string }) {
    const room = await server.createRoom(level);
    await (await server.join(room.code, { token: room.token })).request({ type: "poll_open", ...ask });
    await tab.goto(room.hostPage);
    await click(tab, "Add this position to a lesson");
    await expect(dialog(tab).getByRole("combobox")).toContainText("Loops");
    await click(dialog(tab), "Add the step");
    await expect(dialog(tab)).toContainText("last step");
  }
  await addPosition({ game: "maze", level: "#P S#\n#####\n#M E#" }, { kind: "where", command: "d", piece: "player" });
  await addPosition({ game: "survival", level: ". P .\n. X .\n. . E" }, { kind: "predict", command: "s" });
  await page.bringToFront();
  await expect(page.getByText("6 steps, no mistakes")).toBeVisible();
  await expect(page.getByRole("listitem", { name: "Step 5" })).toContainText("Where does the prince end up");
  await expect(source).not.toHaveValue(/predict: s/);

  await click(page, "Copy link");
  const { hash } = new URL(await page.getByRole("textbox", { name: "Lesson link" }).inputValue());
  await page.keyboard.press("Escape");
  await click(page, "Open");
  page.once("dialog", (asked) => asked.accept());
  await click(page, "Delete Loops");
  await expect(source).toHaveValue("");
  await expect(page.getByText("Saved in this browser")).toBeHidden();

  const cut = hash.indexOf(".") - 3;
  await page.goto(`${server.url}lesson${hash.slice(0, cut)}${hash[cut] === "A" ? "B" : "A"}${hash.slice(cut + 1)}`);
  await expect(page.getByText("link is incomplete or damaged")).toBeVisible();
});
