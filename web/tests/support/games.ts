import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base } from "./index";
import { requireProgram } from "./programs";
import { gridroom } from "./server";

const FOLDERS = { penguin: "docs/games/penguin", orchard: "engine/own/testdata/orchard" };

/** A folder for --games-dir, whose games a test may change. */
export class Games {
  readonly folder = mkdtempSync(join(tmpdir(), "gridroom-games-"));
  readonly flags = ["--games-dir", this.folder];

  /** Penguin comes built, and Orchard needs `build`. */
  install(game: keyof typeof FOLDERS) {
    const source = fileURLToPath(new URL(`../../../${FOLDERS[game]}`, import.meta.url));
    cpSync(source, join(this.folder, basename(source)), { recursive: true });
  }

  read(file: string) {
    return readFileSync(join(this.folder, file), "utf8");
  }

  replace(file: string, text: string, by: string) {
    if (!this.read(file).includes(text)) throw new Error(`${file} has no “${text}”`);
    writeFileSync(join(this.folder, file), this.read(file).replace(text, by));
  }

  build(game: string) {
    requireProgram("compiler");
    gridroom(["game", "build", join(this.folder, game)]);
  }

  remove(game = "") {
    rmSync(join(this.folder, game), { recursive: true });
  }
}

export const test = base.extend<{ games: Games }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  games: async ({}, use) => {
    const games = new Games();
    await use(games);
    games.remove();
  },
});
