import { button, expectNoSidewaysScroll, roomState } from "./board-helpers";
import { expect, expectAccessible, PHONE, PROJECTOR, test } from "./support";

for (const [size, options] of Object.entries({ phone: PHONE, projector: PROJECTOR })) {
  test(`the home page offers three games on a ${size}, and asks nothing of anyone else`, async ({ device, server }) => {
    const page = await device("about:blank", options);
    const hosts = new Set<string>();
    page.on("request", (request) => hosts.add(new URL(request.url()).hostname));
    await page.goto(`http://school.test:${server.port}/`);
    for (const game of ["Frogger", "Save Snow White", "Survival"])
      await expect(button(page, `Play ${game}`)).toBeVisible();
    const picture = page.getByRole("img", { name: "A board of Frogger" });
    await picture.scrollIntoViewIfNeeded();
    await expect
      .poll(() => picture.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.width))
      .toBeGreaterThan(100);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
    expect([...hosts]).toEqual(["school.test"]);
  });
}

test("Frogger opens on a playable river, and the empty one is a click away", async ({ page, server }) => {
  await page.goto(`http://school.test:${server.port}/`);
  await button(page, "Play Frogger").click();
  const playable = await roomState(page);
  expect(playable.rows[7]).toContain("L");
  expect(playable.settings).toMatchObject({ names: "free", editing: "open" });

  await page.goBack();
  await button(page, "Build on the empty river").click();
  expect(Object.values((await roomState(page)).rows).join("")).toMatch(/^[o~x]{81}$/);
});

test("survival takes a size and a seed, and says what is wrong with them", async ({ page, server }) => {
  await page.goto(server.url);
  const card = page.getByRole("listitem").filter({ has: button(page, "Play Survival") });
  await card.getByLabel("height").fill("201");
  await expect(card.getByRole("alert")).toContainText("200");
  await card.getByLabel("height").fill("6");
  await card.getByLabel("width").fill("14");
  await card.getByLabel("seed").fill("9007199254740993");
  await expect(card.getByRole("alert")).toContainText("Seed must be");
  await card.getByLabel("seed").fill("42");
  await expect(card.getByRole("alert")).toBeHidden();
  await button(page, "Play Survival").click();

  const { rows } = await roomState(page);
  await page.goto((await server.createRoom({ game: "survival", options: { height: 6, width: 14, seed: 42 } })).page);
  expect(rows).toEqual((await roomState(page)).rows);
});

test("the classroom preset generates names and edits by invitation, and is remembered", async ({ page, server }) => {
  await page.goto(server.url);
  await page.getByRole("radio", { name: "Classroom" }).check();
  await button(page, "Play Save Snow White").click();
  expect(await roomState(page)).toMatchObject({ game: "maze", settings: { names: "generated", editing: "invite" } });
  await page.goto(server.url);
  await expect(page.getByRole("radio", { name: "Classroom" })).toBeChecked();
});

test("a code joins however it is typed, and a wrong one can be corrected", async ({ page, server }) => {
  const { code, page: link } = await server.createRoom();
  await page.goto(server.url);
  const box = page.getByRole("textbox", { name: "Room code" });
  await box.fill("bcd-fgh");
  await box.press("Enter");
  await expect(box).toHaveAccessibleDescription("No room has the code BCDFGH. Check it and try again.");
  await expect(box).toHaveValue("bcd-fgh");

  for (const typed of [` ${code.slice(0, 3)} - ${code.slice(3)} `.toLowerCase(), link]) {
    await page.goto(server.url);
    await box.fill(typed);
    await button(page, "Join").click();
    await expect(page).toHaveURL(link);
  }
});

test("recent rooms are listed by title, and can be forgotten", async ({ page, server }) => {
  const title = "<b>Week 3</b> & friends";
  const room = await server.createRoom({ game: "maze", settings: { title } });
  await page.goto(room.hostPage);
  await expect(page.getByRole("grid")).toBeVisible();
  await page.getByRole("link", { name: "gridroom home" }).click();
  const link = page.getByRole("link", { name: title });
  await expect(link).toContainText(`${room.code} · host`);
  await expectAccessible(page);
  await link.click();
  await expect(page).toHaveURL(room.page);

  await page.goto(server.url);
  await page.getByRole("button", { name: /^Forget/ }).click();
  await page.reload();
  await expect(button(page, "Play Frogger")).toBeVisible();
  await expect(link).toBeHidden();
});

test("a server with a create key asks for it once", async ({ page, startServer }) => {
  const server = await startServer({ flags: ["--create-key", "open sesame"] });
  await page.goto(server.url);
  const key = page.getByLabel("Create key");
  await key.fill("open barley");
  await button(page, "Play Frogger").click();
  await expect(key).toBeFocused();
  await expect(key).toHaveAccessibleDescription(/not the key/);
  await expectAccessible(page);

  await key.fill("open sesame");
  await key.press("Enter");
  expect((await roomState(page)).game).toBe("frogger");
  await page.goto(server.url);
  await expect(key).toHaveValue("open sesame");
});

test("the theme follows the system until it is chosen", async ({ device, server }) => {
  const page = await device(server.url, { colorScheme: "dark" });
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await button(page, "Use the light theme").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(247, 244, 234)");
});
