// Plays a lesson and a match on a real server and saves the pictures in docs/images. It needs ImageMagick.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { cell } from "../tests/board-helpers";
import { aim, banner, goodMove } from "../tests/match-helpers";
import { CLASSROOM, click, expectLive, region, rename, toast } from "../tests/room-helpers";
import { expect, gridroom, PHONE, test } from "../tests/support";
import { requireProgram } from "../tests/support/programs";

const IMAGES = fileURLToPath(new URL("../../docs/images/", import.meta.url));
const STUDENTS = 28;

let taken = 0;

async function capture(page: Page) {
  const path = test.info().outputPath(`${++taken}.png`);
  await page.mouse.move(0, 0);
  await expect(toast(page)).toBeHidden();
  await page.screenshot({ path, animations: "disabled" });
  return path;
}

/** Saves the captures side by side. A palette makes the file about a third of the size. */
function save(name: string, ...captures: string[]) {
  const frame = ["-bordercolor", "#ded7c3", "-border", "1"];
  const layout = ["-background", "white", "+smush", "24"];
  const palette = ["+dither", "-colors", "255", "-strip"];
  mkdirSync(IMAGES, { recursive: true });
  execFileSync(requireProgram("imagemagick"), [
    ...captures,
    ...frame,
    ...layout,
    ...palette,
    `PNG8:${IMAGES}${name}.png`,
  ]);
}

test("the pictures in the docs", async ({ page: teacher, startServer, device }) => {
  test.slow();
  const server = await startServer({ flags: ["--public-url", "https://games.example.edu"] });
  const { games } = await (await fetch(`${server.url}api/games`)).json();
  const { id, level } = games[0].levels.find(({ id }: { id: string }) => id === "first-hops");
  const room = await server.createRoom({
    game: "frogger",
    level,
    settings: { ...CLASSROOM, title: "CS1, Tuesday lab" },
  });
  const host = await server.join(room.code, { token: room.token });
  const crowd = await server.crowd(room.code, STUDENTS);
  await teacher.goto(room.hostPage);
  const projector = await device(`${room.page}/projector#host=${room.token}`, {
    viewport: { width: 1280, height: 720 },
  });
  const phone = await device(room.page, { ...PHONE, viewport: { width: 360, height: 700 } });
  await expectLive(teacher, projector, phone);

  const solution = gridroom(["solve", "frogger", "--builtin", id]).trim();
  const [editor, ...volunteers] = crowd.slice(0, 4);
  await host.request({ type: "set_role", role: "editor", member: editor?.id });
  await editor?.play(["c 1", "l 1 1 4", "l 1 6 8"]);
  for (const volunteer of volunteers) await volunteer.request({ type: "take_seat" });
  await host.play(solution.slice(0, 3));
  await expect(projector.getByText(`${STUDENTS + 2} here`)).toBeVisible();
  await expect(teacher.getByText(`${STUDENTS + 2} here`)).toBeVisible();
  save("room", await capture(teacher));
  save("projector", await capture(projector));

  const logRow = Object.values(host.state.rows).findIndex((row) => row.includes("LL"));
  const logCol = host.state.rows[logRow]?.indexOf("LL") ?? 0;
  await host.request({ type: "poll_open", kind: "predict", command: `r ${logRow} ${logCol}`, pictures: true });
  const { id: poll = 0, choices = [] } = host.state.poll ?? {};
  const spread = [1, 0, 1, 1, 2, 0, 1, 3, 1, 0];
  for (const [index, member] of crowd.entries()) {
    await member.request({ type: "vote", poll, choice: choices[spread[index % spread.length] ?? 0] ?? "" });
  }
  await region(phone, "Poll").getByRole("button").nth(1).tap();
  await expect(region(phone, "Poll")).toContainText(`${STUDENTS + 1} votes`);
  const voting = await capture(phone);
  await click(teacher, "Close and reveal");
  for (const page of [phone, projector]) await expect(region(page, "Poll")).toContainText("had it right");
  const answered = await capture(phone);
  save("reveal", await capture(projector));

  await click(teacher, "Undo", "Timeline", "Step back", "Step back");
  await expect(cell(teacher, logRow, logCol)).toHaveAccessibleName(/log/);
  save("timeline", await capture(teacher));
  await click(teacher, "Back to live", "Restart", "Breakouts", "In pairs");

  const phonesGroup = phone.getByRole("heading", { level: 1 });
  await expect(phonesGroup).toHaveText(/^Group/);
  for (const { you, token } of crowd) {
    const member = await server.join(you.breakout ?? "", { token });
    if (member.state.seat?.id !== member.id) continue;
    const group = member.state.parent?.group ?? 0;
    // The phone is pictured editing, so its game must not end.
    if (`Group ${group}` === (await phonesGroup.textContent())) continue;
    const moves = group === 5 ? "ddddwddddwddddw" : solution.slice(0, group % 3 === 2 ? undefined : group % 7);
    await member.play(moves);
  }
  await expect(teacher.getByRole("radio", { name: /^Won [1-9]/ })).toBeVisible();
  await click(teacher, "Put Group 2 on the projector");
  await click(phone, "Edit", "Log");
  save("phones", voting, answered, await capture(phone));
  save("breakouts", await capture(teacher));

  await teacher.goto(`${server.url}lesson#example=frogger`);
  await expect(teacher.getByText("no mistakes")).toBeVisible();
  save("lesson", await capture(teacher));
});

test("the picture of a lesson in class", async ({ startServer, device }) => {
  const server = await startServer({ flags: ["--public-url", "https://games.example.edu"] });
  const lesson = readFileSync(new URL("../../docs/lessons/frogger.md", import.meta.url), "utf8");
  const room = await server.createRoom({ lesson, settings: CLASSROOM });
  const host = await server.join(room.code, { token: room.token });
  const crowd = await server.crowd(room.code, STUDENTS);
  const projector = await device(`${room.page}/projector`, { viewport: { width: 1280, height: 720 } });
  const phone = await device(room.page, { ...PHONE, viewport: { width: 360, height: 720 } });
  await expectLive(projector, phone);

  await host.request({ type: "lesson_go", step: 6 });
  if (!host.state.poll?.open) await host.request({ type: "lesson_next" });
  const { id: poll = 0, choices = [] } = host.state.poll ?? {};
  for (const [index, member] of crowd.slice(0, 21).entries()) {
    await member.request({ type: "vote", poll, choice: choices[index % choices.length] ?? "" });
  }
  await region(phone, "Poll").getByRole("button").nth(1).tap();
  for (const page of [phone, projector]) await expect(region(page, "Poll")).toContainText("22");
  save("teaching", await capture(projector), await capture(phone));
});

test("the picture of a match", async ({ server, device }) => {
  test.slow();
  const level = gridroom(["level", "maze", "--builtin", "hedges"]);
  const room = await server.createRoom({ game: "maze", level, name: "Fox", lobby: true });
  const screen = { ...PHONE, viewport: { width: 360, height: 600 } };
  const [fox, owl] = [await device(room.hostPage, screen), await device(room.page, screen)];
  await rename(owl, "Owl");
  const runner = await server.join(room.code, { token: room.token });
  const [elk, bee] = [await server.join(room.code, { name: "Elk" }), await server.join(room.code, { name: "Bee" })];
  await runner.request({ type: "match_start" });
  async function runToWave() {
    for (let left = runner.state.match?.moves_left ?? 0; left > 0 && runner.state.match?.phase === "run"; left--) {
      await runner.play(await goodMove(fox));
    }
    await expect.poll(() => runner.state.match?.phase).not.toBe("build");
  }

  await elk.request({ type: "match_plan", text: "put 7 6 #" });
  await bee.request({ type: "match_plan", text: "put 4 11 #" });
  await click(owl, "Peek (2)");
  await expect(await aim(owl, 3, 6)).toContainText("scored");
  await expect(await aim(owl, 3, 6)).toContainText("Ready");
  const building = await capture(owl);
  await runToWave();
  await expect(region(fox, "Running")).toHaveAttribute("data-waiting", "false");
  const running = await capture(fox);
  while (runner.state.match?.phase === "run") {
    await Promise.all([elk, bee].map((builder) => builder.request({ type: "match_plan" })));
    await click(owl, "Pass");
    await runToWave();
  }
  await expect(banner(fox)).toHaveText("You made it!");
  save("match", building, running, await capture(fox));
});
