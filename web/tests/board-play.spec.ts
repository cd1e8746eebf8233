import type { Page } from "@playwright/test";
import { button, cell, dragFinger, expectCell, middleOf, RIVER, roomState } from "./board-helpers";
import { expect, PHONE, test } from "./support";

test.use({ reducedMotion: "no-preference" });

const river = { game: "frogger", level: RIVER };

/** Records each animation that starts on the board, by its CSS name or as "step". */
const recordAnimations = (page: Page) =>
  page.evaluateHandle(() => {
    const started: string[] = [];
    addEventListener("animationstart", ({ animationName, target }) => {
      if ((target as Element).closest(".board")) started.push(animationName);
    });
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...args) {
      started.push("step");
      return animate.apply(this, args);
    };
    return started;
  });

test("keys move by position, and so do the arrows and the pad", async ({ page, server }) => {
  await page.goto((await server.createRoom(river)).hostPage);
  await expectCell(page, 8, 4, "frog on bank");
  const session = await page.context().newCDPSession(page);
  const pressAzerty = (key: string, code: string) =>
    session.send("Input.dispatchKeyEvent", { type: "keyDown", key, code });

  await pressAzerty("w", "KeyZ");
  await pressAzerty("q", "KeyA");
  await expectCell(page, 8, 3, "frog on bank");
  await pressAzerty("z", "KeyW");
  await expectCell(page, 7, 3, "frog on log");
  await page.keyboard.press("Control+ArrowLeft");
  await page.keyboard.press("ArrowRight");
  await expectCell(page, 7, 4, "frog on log");
  await button(page, "Move down").click();
  await expectCell(page, 8, 4, "frog on bank");
  expect((await roomState(page)).stats.turns).toBe(4);
});

test("Shift and the arrows read the board without moving", async ({ page, server }) => {
  await page.goto((await server.createRoom(river)).hostPage);
  const grid = page.getByRole("grid");
  await grid.press("Shift+ArrowUp");
  await expect(grid).toHaveAttribute("aria-activedescendant", `${await cell(page, 7, 4).getAttribute("id")}`);
  await grid.press("ArrowLeft");
  await expectCell(page, 8, 3, "frog on bank");
  expect((await roomState(page)).stats.turns).toBe(1);
});

test("keys in a field or in an IME neither move nor submit", async ({ page, server }) => {
  await page.goto((await server.createRoom(river)).hostPage);
  await button(page, "Edit").click();
  const box = page.getByRole("textbox", { name: "Command" });
  await box.pressSequentially("wasd");
  await box.press("ArrowLeft");
  await expect(box).toHaveValue("wasd");

  await box.fill("c 5");
  const session = await page.context().newCDPSession(page);
  const composing = { type: "keyDown", windowsVirtualKeyCode: 229 } as const;
  await session.send("Input.dispatchKeyEvent", { ...composing, key: "Enter", code: "Enter", text: "\r" });
  await box.blur();
  await session.send("Input.dispatchKeyEvent", { ...composing, key: "Process", code: "KeyW" });

  // Requests apply in order, so once this one shows, any sent by mistake would too.
  await box.fill("c 3");
  await box.press("Enter");
  await expectCell(page, 3, 2, "water");
  await expectCell(page, 5, 2, "log");
  expect((await roomState(page)).stats.turns).toBe(0);
});

test("a swipe is one move, and a tap is none", async ({ device, server }) => {
  const phone = await device((await server.createRoom(river)).hostPage, PHONE);
  await expect(button(phone, "Move up")).toBeVisible();
  const { x, y } = await middleOf(cell(phone, 4, 4));
  await phone.touchscreen.tap(x, y);
  await dragFinger(phone, { x, y }, { x: x + 10, y: y - 110 });
  await expectCell(phone, 7, 4, "frog on log");
  await dragFinger(phone, { x, y }, { x: x - 110, y });
  await expectCell(phone, 7, 3, "frog on log");
  expect((await roomState(phone)).stats.turns).toBe(2);
  expect(await phone.evaluate(() => scrollY)).toBe(0);
});

for (const reducedMotion of ["no-preference", "reduce"] as const) {
  test(`a death is shown and announced, with motion set to ${reducedMotion}`, async ({ device, server }) => {
    const page = await device((await server.createRoom(river)).hostPage, { reducedMotion });
    await expect(page.getByRole("img", { name: "Lives: 3 of 3" })).toBeVisible();
    const animations = await recordAnimations(page);
    await page.keyboard.press("w");
    await expectCell(page, 7, 4, "frog on log");
    await page.keyboard.press("w");

    await expect(page.getByRole("img", { name: "Lives: 2 of 3" })).toBeVisible();
    await expect(page.locator(".board [aria-live]", { hasText: "Fell" })).toHaveText(
      "Fell in the water. Now at row 8, column 4: frog on bank.",
    );
    const [splash, fatalCell] = [await middleOf(page.locator(".effect.splash")), await middleOf(cell(page, 6, 4))];
    expect(splash).toEqual(fatalCell);
    const started = async () => [...new Set(await animations.jsonValue())].sort();
    // The word stays without moving, so the death is still shown to someone who wants no motion.
    const moving = ["effect-harm", "effect-ring", "effect-rise", "effect-sink", "effect-spark", "step"];
    await expect.poll(started).toEqual([...(reducedMotion === "reduce" ? [] : moving), "effect-stay"].sort());
  });
}

test("a lost maze shows which monster saw the prince", async ({ page, server }) => {
  const level = "#########\n#P#####S#\n# #####E#\n#    M  #\n#########\n#M      #\n#########";
  await page.goto((await server.createRoom({ game: "maze", level })).hostPage);
  await expectCell(page, 1, 1, "prince on floor");
  await page.keyboard.type("ss");
  await expectCell(page, 3, 7, "monster facing right on floor");
  await expect(page.locator(".board [aria-live]", { hasText: "Seen by a monster. The game is lost." })).toBeAttached();
  await expect(page.locator(".gaze")).toHaveAttribute("d", "M6 0L0 0");
});
