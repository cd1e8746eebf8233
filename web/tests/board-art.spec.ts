import type { Locator } from "@playwright/test";
import { artOf } from "../src/games";
import type { Board, GameInfo } from "../src/protocol";
import { cell, expectCell } from "./board-helpers";
import { expect, test } from "./support";

const SIDE = 24;

/** What is on screen there, shrunk to a phone's cell and turned to grey. */
async function greys(target: Locator): Promise<number[]> {
  const png = (await target.screenshot({ animations: "disabled" })).toString("base64");
  return target.page().evaluate(
    async ([png, side]) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await image.decode();
      const context = new OffscreenCanvas(side, side).getContext("2d");
      if (!context) throw new Error("no canvas");
      context.filter = "grayscale(1)";
      context.drawImage(image, 0, 0, side, side);
      return [...context.getImageData(0, 0, side, side).data.filter((_, i) => i % 4 === 0)];
    },
    [png, SIDE] as const,
  );
}

/** The share of two pictures' pixels that differ by more than an eighth of the way from black to white. */
const difference = (a: number[], b: number[]) =>
  a.filter((grey, i) => Math.abs(grey - (b[i] ?? 0)) > 32).length / a.length;

// Between them, the cells of a sample hold every glyph of its game.
const samples = {
  frogger: {
    level: `o~o~o~o~o\n~TLBLSL~~\n${"~~~~~~~~~\n".repeat(6)}xxxxFxxxx`,
    cells: "0 0, 1 0, 1 1, 1 2, 1 3, 1 5, 8 0, 8 4",
  },
  maze: { level: "#######\n#P#M#W#\n# #S#E#\n#######", cells: "0 0, 1 1, 1 3, 1 5, 2 1, 2 3, 2 5" },
  survival: { level: ".P#\nX+E\n...\nmines: visible", cells: "0 0, 0 1, 0 2, 1 0, 1 1, 1 2" },
};

for (const [game, { level, cells }] of Object.entries(samples)) {
  test(`every glyph of ${game} has its own picture, distinct in greyscale`, async ({ page, server }) => {
    const { games } = (await (await fetch(`${server.url}api/games`)).json()) as { games: GameInfo[] };
    const glyphs = games.find(({ name }) => name === game)?.glyphs ?? [];
    const drawn = Object.entries({ ...artOf(game).tiles, ...artOf(game).pieces });
    expect(Object.fromEntries(drawn.map(([glyph, { name }]) => [glyph, name]))).toEqual(
      Object.fromEntries(glyphs.map(({ glyph, name }) => [glyph, name])),
    );

    await page.goto(`${server.url}level#${new URLSearchParams({ game, level })}`);
    const pictures = new Map<string, number[]>();
    for (const place of cells.split(", ")) {
      const [row = 0, col = 0] = place.split(" ").map(Number);
      const name = (await cell(page, row, col).getAttribute("aria-label"))?.split(": ")[1] ?? "";
      const picture = await greys(cell(page, row, col));
      for (const [other, its] of pictures)
        expect(difference(picture, its), `${name} and ${other}`).toBeGreaterThan(0.15);
      pictures.set(name, picture);
    }
    expect(pictures.size).toBe(glyphs.length);
  });
}

test("a game without art is drawn as its glyphs", async ({ page, server }) => {
  const state: Board = {
    game: "crates",
    status: "playing",
    height: 1,
    width: 3,
    rows: { 0: "#$." },
    pieces: { player: { glyph: "@", row: 0, col: 2 } },
    stats: { turns: 0 },
  };
  const game = { name: "crates", title: "Crates", rules: [], options: [], glyphs: [], commands: [], levels: [] };
  await page.route("**/api/games", (route) => route.fulfill({ json: { games: [game] } }));
  await page.route("**/api/preview", (route) => route.fulfill({ json: { state } }));
  await page.goto(`${server.url}level#game=crates`);
  await expectCell(page, 0, 1, "$");
  await expectCell(page, 0, 2, "@ on .");
  await expect(page.locator(".piece")).toHaveText("@");
  expect(difference(await greys(cell(page, 0, 0)), await greys(cell(page, 0, 1)))).toBeGreaterThan(0.03);
});
