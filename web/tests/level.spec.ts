import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button, expectCell, expectNoSidewaysScroll, RIVER, roomState } from "./board-helpers";
import { expect, expectAccessible, gridroom, PHONE, test } from "./support";

const textBox = (page: Page) => page.getByRole("textbox", { name: "Level text" });

async function openOwnLevel(page: Page, url: string) {
  await page.goto(url);
  await page.getByRole("button", { name: "Your own level" }).click();
}

async function download(page: Page): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  return readFileSync(await file.path(), "utf8");
}

const upload = (page: Page, buffer: Buffer) =>
  page.getByLabel("Upload a file").setInputFiles({ name: "level.txt", mimeType: "text/plain", buffer });

test("a built-in level opens, downloads, and becomes text to edit", async ({ page, server }) => {
  await page.goto(server.url);
  await page.getByRole("radio", { name: "Save Snow White" }).check();
  await page.getByRole("button", { name: "The assignment" }).click();
  const clean = gridroom(["level", "maze"]);
  expect(await download(page)).toBe(clean);
  await button(page, "Edit as text").click();
  await expect(textBox(page)).toHaveValue(clean);

  await page.getByRole("button", { name: "Palace garden" }).click();
  await button(page, "Open a room").click();
  expect(await roomState(page)).toMatchObject({ game: "maze", options: { forgiving: true } });
});

test("a pasted level with a mistake names the place and stays in the box", async ({ device, server }) => {
  const page = await device("about:blank", PHONE);
  await openOwnLevel(page, server.url);
  const wrong = RIVER.replace("~ T", "~ Q");
  await textBox(page).fill(wrong);
  await expect(textBox(page)).toHaveAccessibleDescription(/line 3, column 3/i);
  await button(page, "Open a room").click();
  await page.getByRole("radio", { name: "Survival" }).check();
  await page.getByRole("radio", { name: "Frogger" }).check();
  await expect(textBox(page)).toHaveAccessibleDescription(/line 3, column 3/i);
  await expect(textBox(page)).toHaveValue(wrong);
  await expect(page.locator("mark")).toHaveText("Q");
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await button(page, "Go to line 3").click();
  await page.keyboard.type("T");
  await expect(textBox(page)).toHaveValue(RIVER);
  await expect(page.getByRole("img", { name: "Preview, 9 rows by 9 columns" })).toBeVisible();
  await button(page, "Open a room").click();
  expect((await roomState(page)).rows[5]).toBe("~~LLL~LL~");
});

test("files give the same level however they were saved", async ({ page, server }) => {
  const windows = RIVER.replaceAll("\n", "\r\n");
  const files = {
    "UTF-8 with a mark": Buffer.from(`\ufeff${windows}`),
    "UTF-16": Buffer.from(`\ufeff${windows}`, "utf16le"),
    "UTF-16, big-endian": Buffer.from(`\ufeff${windows}`, "utf16le").swap16(),
    "UTF-16 without a mark": Buffer.from(windows, "utf16le"),
    "Windows-1252 with non-breaking spaces": Buffer.from(windows.replaceAll(" ", "\u00a0"), "latin1"),
    "a spreadsheet's CSV": Buffer.from(windows.replaceAll(" ", ";")),
  };
  await openOwnLevel(page, `${server.url}level`);
  for (const [form, buffer] of Object.entries(files)) {
    await textBox(page).clear();
    await upload(page, buffer);
    expect(await download(page), form).toBe(RIVER);
  }
});

test("a file that is no level is refused, and the text is kept", async ({ page, server }) => {
  await openOwnLevel(page, server.url);
  await textBox(page).fill(RIVER);
  const files = {
    "not plain text": Buffer.from("PK\x03\x04\x14\0\0\0\0\0"),
    "too large": Buffer.alloc(300_000, "#"),
    "is empty": Buffer.alloc(0),
  };
  for (const [message, buffer] of Object.entries(files)) {
    await upload(page, buffer);
    await expect(page.getByRole("alert").filter({ hasText: message })).toBeVisible();
    await expect(textBox(page)).toHaveValue(RIVER);
  }
});

test("a level link, copied on plain http, gives each visitor a fresh room", async ({ page, device, server }) => {
  const site = `http://school.test:${server.port}/`;
  await openOwnLevel(page, site);
  await textBox(page).fill(RIVER);
  await button(page, "Copy link").click();
  await expect(page.getByText(/^Copied/)).toBeVisible();
  await textBox(page).clear();
  await textBox(page).press("ControlOrMeta+v");
  const link = await textBox(page).inputValue();
  expect(link).toContain(`${site}level#`);

  const rooms = new Set<string>();
  for (const options of [PHONE, {}]) {
    const student = await device(`${link}&title=Lab+4`, options);
    await expect(student.getByRole("heading", { name: "Lab 4" })).toBeVisible();
    await expectCell(student, 3, 1, "bug facing right on log");
    await expectNoSidewaysScroll(student);
    await expectAccessible(student);
    await button(student, "Open a room on this level").click();
    expect(await roomState(student)).toMatchObject({ rows: { 5: "~~LLL~LL~" }, settings: { title: "Lab 4" } });
    rooms.add(student.url());
  }
  expect(rooms.size).toBe(2);
});

test("a link carries options, and a broken one says what is wrong", async ({ page, server }) => {
  await page.goto(`${server.url}level#game=survival&height=5&width=7&seed=3`);
  await expect(page.getByRole("grid", { name: "5 rows by 7 columns" })).toBeVisible();
  expect(await download(page)).toBe(gridroom(["level", "survival", "--height", "5", "--width", "7", "--seed", "3"]));

  await page.goto(`${server.url}level#game=chess`);
  await expect(page.getByRole("alert").filter({ hasText: "no game called “chess”" })).toBeVisible();
  await expect(button(page, "Open a room")).toBeVisible();
  await expectAccessible(page);

  await page.goto(`${server.url}level#${new URLSearchParams({ game: "frogger", level: RIVER.slice(0, 100) })}`);
  await expect(textBox(page)).toHaveAccessibleDescription(/line \d/i);
  await expect(button(page, "Open a room on this level")).toBeDisabled();
  await textBox(page).fill(RIVER);
  await expectCell(page, 8, 4, "frog on bank");
  await expect(button(page, "Open a room on this level")).toBeEnabled();
});

test("a link's preview keeps the mines hidden until asked", async ({ page, server }) => {
  await page.goto(`${server.url}level#${new URLSearchParams({ game: "survival", level: ".P.\nX..\n.E." })}`);
  await expectCell(page, 1, 0, "ground");
  await page.getByRole("checkbox", { name: "Show what is hidden" }).check();
  await expectCell(page, 1, 0, "mine");
});

test("the largest level travels in a link", async ({ page, server }) => {
  const level = gridroom(["level", "survival", "--height", "200", "--width", "200", "--seed", "7"]);
  await page.goto(`${server.url}level#${new URLSearchParams({ game: "survival", level })}`);
  await button(page, "Open a room on this level").click();
  expect(await roomState(page)).toMatchObject({ height: 200, width: 200 });
});
