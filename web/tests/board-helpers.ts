import type { Locator, Page } from "@playwright/test";
import type { RoomState } from "../src/protocol";
import { expect } from "./support";

export const cell = (page: Page, row: number, col: number) =>
  page.getByRole("gridcell", { name: `row ${row}, column ${col}:` });

export const expectCell = (page: Page, row: number, col: number, holds: string) =>
  expect(cell(page, row, col)).toHaveAccessibleName(`row ${row}, column ${col}: ${holds}`);

export const button = (page: Page | Locator, name: string) => page.getByRole("button", { name, exact: true });

export async function middleOf(target: Locator) {
  const box = await target.boundingBox();
  if (!box) throw new Error(`${target} is not on the page`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Drags a finger as a real screen does, so that the browser may take the gesture for scrolling. */
export async function dragFinger(page: Page, from: { x: number; y: number }, to: { x: number; y: number }) {
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  for (const share of [0.25, 0.5, 0.75, 1]) {
    const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}

/** Waits for the page to be in a room, and asks the server for that room's state as this page's member. */
export async function roomState(page: Page): Promise<RoomState> {
  await page.waitForURL(/\/r\/\w+/);
  await expect(page.getByRole("grid")).toBeVisible();
  return page.evaluate(async () => {
    const code = location.pathname.split("/").at(-1);
    const headers = { Authorization: `Bearer ${localStorage.getItem(`gridroom.token.${code}`)}` };
    return (await (await fetch(`api/rooms/${code}`, { headers })).json()).state;
  });
}

export const expectNoSidewaysScroll = async (page: Page) =>
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);

export const RIVER = `o ~ o ~ o ~ o ~ o
~ ~ ~ ~ ~ ~ ~ ~ ~
~ T ~ ~ ~ ~ ~ ~ ~
~ B L L ~ ~ ~ ~ ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ L L L ~ L L ~
~ ~ ~ ~ ~ ~ ~ ~ ~
~ ~ ~ L L L ~ ~ ~
x x x x F x x x x
`;
