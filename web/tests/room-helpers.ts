import { readFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";
import { button } from "./board-helpers";
import { expect } from "./support";

export const CLASSROOM = { names: "generated", editing: "invite" };

/** Eight steps up win it. The logs in row 5 and the bug are there to be edited. */
export const BRIDGE = `o ~ o ~ o ~ o ~ o
~ ~ ~ ~ L ~ ~ ~ ~
~ ~ ~ ~ T ~ ~ ~ ~
~ ~ ~ L L L ~ ~ ~
~ ~ ~ ~ T ~ ~ ~ ~
L L L ~ L L ~ L L
~ B L ~ L L ~ ~ ~
~ ~ ~ L L L ~ ~ ~
x x x x F x x x x
`;

export const bridge = { game: "frogger", level: BRIDGE };

export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

export const dialog = (page: Page) => page.getByRole("dialog");

export const list = (page: Page, name: string) => page.getByRole("list", { name, exact: true });

export const toast = (page: Page) => page.locator(".toast");

export const connection = (page: Page) => page.getByRole("status", { name: "Connection" });

export const expectLive = (...pages: Page[]) =>
  Promise.all(pages.map((page) => expect(connection(page)).toHaveText("Live")));

/** The page has left the room, or never got in, and says why. */
export const expectDoorstep = (page: Page, title: string) =>
  expect(page.getByRole("heading", { level: 1 })).toHaveText(title);

export async function myName(page: Page) {
  return page.locator(".me bdi").innerText();
}

export async function press(page: Page, keys: Iterable<string>) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Clicks each named button in turn. */
export async function click(within: Page | Locator, ...names: string[]) {
  for (const name of names) await button(within, name).click();
}

export async function closeDialog(page: Page) {
  await click(dialog(page), "Close");
  await expect(dialog(page)).toBeHidden();
}

export async function rename(page: Page, name: string) {
  await click(page, "Change your name");
  await page.getByLabel("Your name", { exact: true }).fill(name);
  await page.keyboard.press("Enter");
  await expect(dialog(page)).toBeHidden();
}

export async function download(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  return readFile(await file.path(), "utf8");
}

/** Collects all that the server tells the page, over sockets and from the API. */
export function overhear(page: Page) {
  const heard: string[] = [];
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(payload.toString())));
  page.on("response", async (response) => {
    if (response.url().includes("/api/rooms/")) heard.push(await response.text().catch(() => ""));
  });
  return heard;
}
