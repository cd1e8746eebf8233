import { button, expectCell, expectNoSidewaysScroll } from "./board-helpers";
import { aim, banner, build, goodMove, matchOn, run } from "./match-helpers";
import { click, dialog, expectLive, list, region, rename } from "./room-helpers";
import { inspect } from "./screen-helpers";
import { expect, expectAccessible, PHONE, test } from "./support";

test.use({ reducedMotion: "no-preference" });

/** Seven steps to the right win it, and the mine is hidden until a match shows it. */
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
  await click(ann, "Start the match");

  // The clocks are real, so a turn holds few steps, and the slow ones come while the server is down.
  await expect(banner(projector)).toHaveText("Ann runs");
  await run(ann, "d");
  await expect(await aim(bob, 1, 1)).toContainText("too close");
  await expect(await aim(bob, 0, 5)).toHaveText("Adds 2 moves, for 2 points.");
  await bob.reload();
  await expect(region(bob, "Building").getByRole("status")).toHaveText("Adds 2 moves, for 2 points.");
  await run(ann, "d");
  await expect(banner(ann)).toHaveText("Bob builds");
  await ann.keyboard.press("d");
  await expect(region(ann, "Running").getByRole("alert")).toHaveText("Wait for Bob to build");
  await build(bob);
  await expect(projector.locator(".match-tag")).toHaveText("+2");

  await server.kill();
  await expectCell(ann, 2, 1, "mine");
  await expectNoSidewaysScroll(bob);
  await expect(button(bob, "Pass")).toBeInViewport({ ratio: 1 });
  await expectAccessible(bob);
  await server.start();
  await expectLive(ann);
  await expect(region(ann, "Running")).toContainText("Reach the goal for 20 points");
  await run(ann, "s");
  await bob.reload();
  await expect(list(bob, "Scores").getByRole("listitem").nth(1)).toHaveText("Bob2");
  for (const moves of ["d", "dd", "dd"]) {
    await run(ann, moves);
    await click(bob, "Pass");
  }
  await run(ann, "w");
  const { seq: firstWin } = await (await fetch(`${server.url}api/rooms/${room.code}`)).json();
  await Promise.all([
    expect(region(projector, "Result")).toContainText("20 points: a perfect run"),
    expect(banner(bob)).toHaveText("Ann made it!"),
  ]);

  await expect(banner(bob)).toHaveText("Your turn: run!");
  for (const moves of ["dd", "ad", "dd", "dd"]) {
    await run(bob, moves);
    await click(ann, "Pass");
  }
  await run(bob, "d");
  await expect(region(projector, "Podium").getByRole("heading")).toHaveText("It is a draw");
  await expect(region(bob, "Podium").getByRole("row", { name: "Bob" })).toHaveText("1Bob18220");
  await expectAccessible(bob);

  await click(bob, "Replay");
  await expect(banner(bob)).toHaveText("Bob builds");
  // The replay keeps to the match, and plays on past a round's win.
  const slider = bob.getByRole("slider");
  await slider.press("End");
  await expect(banner(bob)).toHaveText("Bob made it!");
  await slider.fill(`${firstWin}`);
  await expect(banner(bob)).toHaveText("Ann made it!");
  await click(bob, "Play the replay");
  await expect(banner(bob)).toHaveText("Bob runs");
  await click(ann, "Rematch");
  await expect(banner(bob)).toHaveText("Your turn: run!");
  await click(ann, "Stop");
  await click(dialog(ann), "Stop the match");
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

  while ((await matchOn(page)).phase !== "between") {
    await expect(banner(page)).toHaveText("Your turn: run!");
    await run(page, await goodMove(page));
  }
  expect((await matchOn(page)).builds[0]).toMatchObject({ by: "computer", row: expect.any(Number) });
  await expect(region(page, "Podium").getByRole("heading")).toHaveText("A perfect run!");
  await click(page, "Play on hard");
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
  await click(ann, "Start the match");
  await run(ann, "dd");
  const prize = bob.locator('.match-tag[data-kind="prize"] > span');
  await expect(prize).toHaveText("+20");
  await expect(prize).toBeInViewport({ ratio: 1 });
  await inspect(bob, "prize");
});
