import type { Page } from "@playwright/test";
import type { Match } from "../src/protocol/match";
import { button, cell, roomState } from "./board-helpers";
import { region } from "./room-helpers";
import { expect, gridroom } from "./support";

export const banner = (page: Page) => region(page, "Turn").getByRole("heading");

export async function matchOn(page: Page): Promise<Match> {
  const { match } = await roomState(page);
  if (!match) throw new Error("the room has no match");
  return match;
}

const PAD = { w: "Move up", a: "Move left", s: "Move down", d: "Move right" } as Record<string, string>;

/** Presses the runner's pad, and waits for the server to have the move. */
export async function run(page: Page, moves: Iterable<string>) {
  for (const move of moves) {
    await expect(region(page, "Running")).toHaveAttribute("data-waiting", "false");
    const before = (await matchOn(page)).moves;
    await button(page, PAD[move] ?? "").click();
    await expect.poll(async () => (await matchOn(page)).moves).toBe(before + 1);
  }
}

/** The first move of a win from the room's position, by the command line's solver. */
export async function goodMove(page: Page) {
  const { game } = await roomState(page);
  const level = await (await fetch(`${page.url().replace("/r/", "/api/rooms/")}/export?format=level`)).text();
  return gridroom(["solve", game, "--level", "-"], level).charAt(0);
}

export const advice = (page: Page) => region(page, "Building").getByRole("status");

export async function aim(page: Page, row: number, col: number) {
  await cell(page, row, col).click();
  return advice(page);
}
