// Asking a class, and its report. GRIDROOM_TEST_SCREENS names a folder to save pictures of the screens in.
import type { Locator, Page } from "@playwright/test";
import { button, cell, middleOf } from "./board-helpers";
import { bridge, click, dialog, download, expectLive, region, toast } from "./room-helpers";
import { inspect } from "./screen-helpers";
import { expect, PHONE, type Server, test } from "./support";
import type { Member } from "./support/member";

const SMALL_PROJECTOR = { viewport: { width: 1280, height: 720 } };

const poll = (page: Page) => region(page, "Poll");

async function classroom(server: Server, body: object = bridge, size = 6) {
  const room = await server.createRoom(body);
  const host = await server.join(room.code, { token: room.token });
  const crowd = await server.crowd(room.code, size);
  async function vote(choose: (choices: string[], index: number) => string | undefined) {
    await expect.poll(() => host.state.poll?.open).toBe(true);
    const { id = 0, choices = [] } = host.state.poll ?? {};
    const cast = (member: Member, index: number) =>
      member.request({ type: "vote", poll: id, choice: choose(choices, index) ?? "" });
    await Promise.all(crowd.map(cast));
  }
  const url = room.page.replace("127.0.0.1", "school.test");
  return { code: room.code, host, crowd, vote, url, hostUrl: `${url}#host=${room.token}` };
}

async function tap(page: Page, target: Locator) {
  const { x, y } = await middleOf(target);
  await page.touchscreen.tap(x, y);
}

const expectWhole = (target: Locator) => expect(target).toBeInViewport({ ratio: 0.99 });

test("pictures, a second vote and a heat map", async ({ server, device }) => {
  const { host, vote, url, hostUrl } = await classroom(server, bridge);
  const [teacher, phone, projector] = await Promise.all([
    device(hostUrl),
    device(url, PHONE),
    device(`${url}/projector`, SMALL_PROJECTOR),
  ]);
  await expectLive(teacher, phone, projector);

  await test.step("a wrong picture, twice", async () => {
    await click(teacher, "Predict");
    await teacher.getByLabel("Command", { exact: true }).fill("r 6 2");
    await inspect(teacher, "ask-dialog");
    await click(teacher, "Ask");
    const leavesBug = poll(phone).getByRole("button", { name: /1 to 2 become water; row 6 has a bug/ });
    await leavesBug.tap();
    await vote((choices, index) => choices[index % choices.length]);
    await expectWhole(poll(phone).getByRole("list"));
    await inspect(phone, "pictures");
    await click(teacher, "Discuss and vote again");
    await expect(poll(phone)).toContainText("Talk it over");
    await expect(poll(projector)).not.toContainText("The rule");
    await leavesBug.tap();
    await vote((choices, index) => choices[index % 2]);
    await button(teacher, "Close and reveal").dblclick();
    await expect(poll(phone)).toContainText("Not this time.");
    await expect(poll(projector)).toContainText("The bugs on a removed log vanish with it");
    await expect(poll(projector)).toContainText("of 7 before discussing");
    await expect(button(teacher, "Put the result away")).toBeEnabled();
    await expect(toast(teacher)).toBeHidden();
    await expectWhole(poll(projector));
    await inspect(projector, "pictures-revealed");
  });

  await test.step("a cell, by finger and by keyboard", async () => {
    await host.play(["b 5 2"]);
    await click(teacher, "Predict");
    await dialog(teacher).getByRole("radio", { name: "A cell" }).check();
    await click(dialog(teacher), "Up");
    await expect(poll(phone)).toContainText("Where does the bug at row 5, column 2 end up");
    await phone.keyboard.press("Tab");
    await phone.getByRole("grid").focus();
    for (const key of "Up Up Up Left Left Left Enter".split(" ")) {
      await phone.keyboard.press(key === "Enter" ? key : `Arrow${key}`);
    }
    await expect(poll(phone)).toContainText("Your answer: row 5, column 1.");
    await tap(phone, cell(phone, 5, 3));
    await expect(poll(phone)).toContainText("Your answer: row 5, column 3.");
    // A host's click is no vote, as the counts below show.
    await cell(teacher, 5, 1).click();
    await vote((_, index) => ["5,1", "5,1", "5,2", "5,1", "5,3", "gone"][index]);
    await click(teacher, "Close and reveal");
    await expect(projector.locator(".heat-count")).toHaveText(["3", "2", "1"]);
    await expect(poll(projector)).toContainText("turns round");
    await inspect(phone, "where-revealed");
  });

  await click(teacher, "Timeline");
  await expect(region(teacher, "Timeline")).toContainText("if the frog goes up? 3 of 7 had it right");
});

test("a report with names, and a student's second try", async ({ server, device }) => {
  const { host, vote, url, hostUrl } = await classroom(server, { ...bridge, report_names: true });
  const [teacher, phone] = await Promise.all([device(hostUrl), device(url, PHONE)]);
  await expectLive(teacher, phone);
  await expect(phone.getByText("report shows your name with your answers")).toBeVisible();
  await phone.getByLabel("Your name", { exact: true }).fill("=Zoë");
  await phone.keyboard.press("Enter");
  await expect(region(phone, "You")).toContainText("In the teacher's report you are =Zoë");
  await click(phone, "I have noted it");

  await host.request({ type: "poll_open", kind: "predict", command: "r 6 2", pictures: true });
  await vote((choices, index) => choices[index % 3]);
  await poll(phone)
    .getByRole("button", { name: /refused/ })
    .tap();
  await expect(poll(phone)).toContainText("Your vote is in");
  await host.request({ type: "poll_close" });
  await host.play(["b 5 2"]);
  await host.request({ type: "poll_open", kind: "where", command: "w" });
  await vote((_, index) => (index < 4 ? "5,1" : "5,2"));
  await expect(poll(phone)).toContainText("Where does");
  await tap(phone, cell(phone, 5, 3));
  await expect(poll(phone)).toContainText("Your answer");
  await host.request({ type: "poll_close" });

  await test.step("the teacher's report", async () => {
    await teacher.goto(`${url}/report`);
    await expect(teacher.getByRole("article")).toHaveCount(2);
    await expect(teacher.getByRole("row", { name: /=Zoë/ })).toContainText("0 of 2");
    await inspect(teacher, "report", true);
    const csv = await download(teacher, "Download CSV");
    expect(csv).toMatch(/^\ufeffKind,/);
    expect(csv).toContain(",'=Zoë,");
  });

  await test.step("a student tries again", async () => {
    await phone.getByRole("link", { name: "Your answers" }).tap();
    const where = phone.getByRole("article").last();
    await expect(where).toContainText("Missed");
    await expect(where).not.toContainText("The rule");
    await inspect(phone, "own-answers", true);
    await where.getByRole("button", { name: /^row 5, column 2/ }).focus();
    await phone.keyboard.press("ArrowLeft");
    await phone.keyboard.press("Enter");
    await expect(where).toContainText("That is the answer.");
    await expect(where).toBeFocused();
  });
});

test("a result says why nothing was played, and then makes way", async ({ server, device }) => {
  const { host, crowd, vote, url } = await classroom(server, { game: "maze", level: "P#SE\n  M \nforgiving: yes" }, 4);
  const [phone, projector] = await Promise.all([device(url, PHONE), device(`${url}/projector`, SMALL_PROJECTOR)]);
  await expectLive(phone, projector);
  await host.request({ type: "poll_open", kind: "move" });
  await vote(() => "d");
  await host.request({ type: "poll_close" });
  await projector.reload();
  await expect(poll(projector)).toContainText(
    "The class chose right, but a wall is in the way, so no move was played.",
  );

  await host.request({ type: "poll_open", kind: "predict", command: "d" });
  await host.request({ type: "poll_close" });
  await click(phone, "Line up");
  await expect.poll(() => crowd[0]?.state.queue_length).toBe(1);
  await host.request({ type: "leave_seat" });
  await expectWhole(phone.getByRole("button", { name: /down/i }));
  await projector.reload();
  await expect(region(projector, "Seat")).toContainText("is playing");
  await expect(poll(projector).getByRole("list")).toBeHidden();
  await inspect(projector, "old-result");

  for (const pictures of [false, true]) {
    await host.request({ type: "poll_open", kind: "predict", command: "s", pictures });
    await vote((choices, index) => choices[index % choices.length]);
    await host.request({ type: "poll_close" });
    await expectWhole(projector.getByRole("heading", { name: "Game over" }));
    await expectWhole(poll(projector));
    await host.request({ type: "restart" });
  }
});

test("a host is warned of a secret cell, and of votes from nobody", async ({ server, device }) => {
  const { host, crowd, vote, hostUrl } = await classroom(server, { game: "survival", level: ".P.\n...\n.E." }, 14);
  const teacher = await device(hostUrl);
  await click(teacher, "Predict");
  for (const command of ["erase 1 2", "PUT 1 2 x"]) {
    await teacher.getByLabel("Command", { exact: true }).fill(command);
    await expect(dialog(teacher)).not.toContainText("no longer be a secret");
    await teacher.keyboard.press("Enter");
    await expect(dialog(teacher)).toContainText("no longer be a secret");
  }
  expect(host.state.poll).toBeUndefined();
  await click(teacher, "Show the cell and ask");
  await vote((choices) => choices[0]);
  await expect(poll(teacher)).toContainText("14 votes");
  await expect(poll(teacher).getByRole("alert")).toBeHidden();

  for (const member of crowd) member.leave();
  await expect(poll(teacher).getByRole("alert")).toContainText("14 votes, but only 1 person here.");
  await inspect(teacher, "votes-from-nobody");
  await click(teacher, "Lock the room");
  await expect.poll(() => host.state.settings.locked).toBe(true);
});

test("the countdown ignores a correction of the device's clock", async ({ server, device }) => {
  const { host, url } = await classroom(server, bridge, 0);
  const phone = await device(url, PHONE);
  await expectLive(phone);
  await host.request({ type: "poll_open", kind: "move", seconds: 600 });
  const left = async () => Number.parseInt(await phone.getByRole("timer").innerText(), 10);
  for (const minutes of [-9, 18]) {
    const before = await left();
    await phone.evaluate((by) => {
      const { now } = Date;
      Date.now = () => now() + by * 60_000;
    }, minutes);
    await expect.poll(left).toBeLessThan(before);
    expect(await left()).toBeGreaterThan(480);
  }
});
