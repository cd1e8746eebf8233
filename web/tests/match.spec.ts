import { button, expectCell, expectNoSidewaysScroll } from "./board-helpers";
import { advice, aim, banner, goodMove, matchOn, run } from "./match-helpers";
import { click, dialog, expectLive, list, region, rename } from "./room-helpers";
import { expectInSight, inspect } from "./screen-helpers";
import { expect, expectAccessible, PHONE, test } from "./support";

test.use({ reducedMotion: "no-preference" });

/** Seven steps to the right win it, the first wave comes after two, and the mine is hidden until a match shows it. */
const FIELD = { game: "survival", level: "P......E\n........\n.X......\n" };

test("two friends play a match on their phones, with a projector watching", async ({ server, device }) => {
  test.slow();
  const room = await server.createRoom({ ...FIELD, name: "Ann" });
  const [ann, bob] = [await device(room.hostPage, PHONE), await device(room.page, PHONE)];
  const projector = await device(`${room.page}/projector`);
  await click(ann, "Match");
  await expect(region(bob, "How to join")).toContainText(room.code);
  await rename(bob, "Bob");
  await expect(list(projector, "Players")).toContainText("Bob");
  await expect(region(ann, "Players")).toContainText("Bob");
  await expectAccessible(ann);
  await click(ann, "Frogger: Rapids", "Keep it");
  await ann.getByRole("checkbox", { name: "A new board" }).click();
  await expect(region(bob, "The board")).toContainText("Every round is on this board.");
  const cy = await device(room.page, PHONE);
  await rename(cy, "Cy");
  await ann.getByRole("checkbox", { name: "Cy plays" }).click();
  await expect(region(cy, "Players")).toContainText("(you) watches");
  await click(ann, "Start the match");

  // The clocks are real, so a turn holds few steps, and the slow ones come while the server is down.
  await expect(banner(projector)).toHaveText("Ann runs");
  await expect(banner(bob)).toHaveText("Your turn: build!");
  await run(ann, "d");
  await expect(await aim(bob, 1, 1)).toContainText("too close");
  await click(bob, "Peek (2)");
  await expect(await aim(bob, 0, 5)).toContainText("would have scored 2");
  await expect(await aim(bob, 0, 5)).toContainText("Ready");
  await bob.reload();
  await expect(advice(bob)).toContainText("Ready");
  await expect(button(bob, "Peek (1)")).toBeVisible();
  await expect(ann.locator(".preview")).toHaveCount(0);
  await run(ann, "d");
  await expect(projector.locator(".match-tag")).toHaveText("+2");
  await expect(advice(bob)).toContainText("Yours added 2 moves");

  await server.kill();
  await expectCell(ann, 2, 1, "mine");
  await expectNoSidewaysScroll(bob);
  await expect(button(bob, "Pass")).toBeInViewport({ ratio: 1 });
  await expectAccessible(bob);
  await server.start();
  await Promise.all([ann, bob, projector].map((page) => expectLive(page)));
  await expect(region(ann, "Running")).toContainText("Reach the exit, for 20 points");
  await run(ann, "s");
  await expect(bob.locator("[data-announcer]")).toHaveText("Ann moved down.");
  await expect(list(bob, "Scores").getByRole("listitem").nth(1)).toHaveText("Bob2");
  await run(ann, "dddddw");
  await Promise.all([
    expect(region(projector, "Result")).toContainText("20 points: a perfect run"),
    expect(banner(bob)).toHaveText("Ann made it!"),
  ]);

  await expect(banner(bob)).toHaveText("Your turn: run!");
  await bob.goto("about:blank");
  await expect(banner(cy)).toHaveText("Bob is away");
  await bob.goBack();
  await run(bob, "dd");
  await bob.keyboard.press("d");
  await expect(region(bob, "Running").getByRole("alert")).toHaveText("Wait for the builders");
  await expect(banner(ann)).toHaveText("Build now!");
  await click(ann, "Pass");
  await run(bob, "adddddd");
  await expect(bob.locator("[data-announcer]")).toContainText("Bob moved right.");
  await expect(region(projector, "Podium").getByRole("heading")).toHaveText("Bob wins!");
  await expect(region(projector, "Podium")).toContainText("It was a tie");
  await expect(region(bob, "Podium").getByRole("row", { name: "Bob" })).toHaveText("1Bob18321");
  await expect(button(ann, "Rematch")).toBeInViewport({ ratio: 1 });
  await expectAccessible(bob);

  await click(projector, "Replay", "Round 2: Bob");
  await expect(banner(projector)).toHaveText("Bob runs");
  await click(bob, "Replay");
  // The replay keeps to the match, and plays on past a round's win.
  const slider = bob.getByRole("slider");
  await expect(slider).toBeEnabled();
  await slider.press("End");
  await expect(banner(bob)).toHaveText("Bob made it!");
  await slider.fill(`${((await matchOn(bob)).results[1]?.seq ?? 0) - 1}`);
  await expect(banner(bob)).toHaveText("Ann made it!");
  await click(bob, "Play the replay");
  await expect(banner(bob)).toHaveText("Bob runs");

  // A rematch is for those who played, even one who is away for a moment, and not for those who watched.
  await bob.goto("about:blank");
  await expect(region(cy, "Players").getByRole("listitem")).toHaveText(["Bob(away)", "Ann", "Cy(you) watches"]);
  await click(ann, "Rematch");
  await bob.goBack();
  await expect(banner(bob)).toHaveText("Your turn: run!");
  await expect(list(cy, "Scores").getByRole("listitem")).toHaveCount(2);
  await click(ann, "Stop");
  await click(dialog(ann), "Stop the match");
  await expect(region(bob, "Podium").getByRole("row", { name: "Bob" })).toHaveText("Bob000");
  await ann.goto("about:blank");
  await expect(region(bob, "Players")).toContainText("The host is away");
  await ann.goBack();
  await click(bob, "Back to the room");
  await bob.reload();
  await expectCell(bob, 2, 1, "ground");
  await click(ann, "Back to the room");
  await expect(region(projector, "Seat")).toContainText("Ann");
});

test("a first visitor plays the computer in two presses, with sounds once asked for", async ({ server, page }) => {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) {
      document.documentElement.dataset.heard = "yes";
      start.call(this, at);
    };
  });
  await page.goto(server.url);
  await click(page, "Play a match", "Play the computer: easy");
  await run(page, await goodMove(page));
  await expect(page.locator("html")).not.toHaveAttribute("data-heard");
  await click(page, "Sounds");
  await expect(page.locator("html")).toHaveAttribute("data-heard");

  await run(page, await goodMove(page));
  await expect(page.getByRole("timer")).toBeHidden();
  expect(await matchOn(page)).toMatchObject({ fresh: true, moves: 2 });

  await click(page, "Stop", "Stop the match", "Another board");
  await page.getByRole("checkbox", { name: "A new board" }).click();
  await click(page, "Frogger: Boardwalk", "Play the computer: easy");
  while ((await matchOn(page)).phase !== "between") {
    await expect(region(page, "Running")).toHaveAttribute("data-waiting", "false");
    await run(page, await goodMove(page));
  }
  expect((await matchOn(page)).builds[0]).toMatchObject({ by: "computer", row: expect.any(Number) });
  await expect(region(page, "Podium").getByRole("img", { name: "3 stars out of 3" })).toBeVisible();
  await click(page, "Play the computer: hard");
  await expect.poll(async () => (await matchOn(page)).computer).toBe("hard");
});

test("a room for friends keeps the teacher's tools folded away", async ({ server, page, device }) => {
  await page.goto(server.url);
  await click(page, "Play Frogger");
  const tools = region(page, "Host tools");
  await expect(tools.getByRole("button")).toHaveText(["Match", "Restart", "Change game or level", "More tools"]);

  // The room remembers it, so the host finds the same on another device.
  const token = await page.evaluate(() =>
    localStorage.getItem(`gridroom.token.${location.pathname.split("/").at(-1)}`),
  );
  const phone = region(await device(`${page.url()}#host=${token}`, PHONE), "Host tools");
  await click(phone, "More tools");
  await expect(button(tools, "Predict")).toBeVisible();
  await page.reload();
  await expect(button(tools, "Predict")).toBeVisible();

  await page.goto(server.url);
  await page.getByRole("radio", { name: "Classroom" }).check();
  await click(page, "Play Frogger");
  await expect(button(tools, "Predict")).toBeVisible();
  await click(tools, "Fewer tools");
  await expect(button(tools, "Predict")).toBeHidden();
  await expect(button(tools, "More tools")).toBeFocused();
});

test("a lobby says that its maze is forgiving, and a win's points fit at the board's edge", async ({
  server,
  device,
}) => {
  const level = `${"#".repeat(20)}\n${" ".repeat(17)}PSE\n${"#".repeat(20)}\n`;
  const room = await server.createRoom({ game: "maze", level, options: { forgiving: true }, lobby: true });
  const [ann, bob] = [await device(room.hostPage, PHONE), await device(room.page, PHONE)];
  await expect(region(bob, "The board")).toContainText("Switched on here: forgiving.");
  await inspect(bob, "lobby", true);
  await bob.emulateMedia({ reducedMotion: "reduce" });
  await ann.getByRole("checkbox", { name: "A new board" }).click();
  await expect(region(bob, "The board")).toContainText("Every round is on this board.");
  await click(ann, "Start the match");
  await run(ann, "dd");
  const prize = bob.locator('.match-tag[data-kind="prize"] > span');
  await expect(prize).toHaveText("+20");
  await expect(prize).toBeInViewport({ ratio: 1 });
  await inspect(bob, "prize");
});

test("eight long names leave a projector's lobby its rules", async ({ server, device }) => {
  const room = await server.createRoom({ ...FIELD, lobby: true });
  for (let number = 1; number <= 8; number++) await server.join(room.code, { name: `${"W".repeat(20)} ${number}` });
  const projector = await device(`${room.page}/projector`, { viewport: { width: 1280, height: 720 } });
  const players = list(projector, "Players");
  await expect(players.getByRole("listitem")).toHaveCount(8);
  await expectInSight(players);
  const [rules, names] = await Promise.all([projector.locator(".match-howto").boundingBox(), players.boundingBox()]);
  expect((rules?.y ?? 0) + (rules?.height ?? 0)).toBeLessThan(names?.y ?? 0);
});
