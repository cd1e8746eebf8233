// The toy game has only a core, no art, no player and no move in any direction.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "./support";

/** Builds gridroom as it would be with one more Go file and one more line of the registry. */
function buildWithToy(folder: string): string {
  const main = fileURLToPath(new URL("../../cmd/gridroom", import.meta.url));
  const opening = "var registry = gameList{\n";
  const [registry, overlay, binary] = [
    join(folder, "registry.txt"),
    join(folder, "overlay.json"),
    join(folder, "gridroom"),
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    registry,
    readFileSync(join(main, "games.go"), "utf8").replace(opening, `${opening}{game: lamps{}},\n`),
  );
  const Replace = { [join(main, "lamps.go")]: join(main, "lamps_test.go"), [join(main, "games.go")]: registry };
  writeFileSync(overlay, JSON.stringify({ Replace }));
  execFileSync("go", ["build", "-ldflags=-w", "-overlay", overlay, "-o", binary, "."], { cwd: main });
  return binary;
}

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

test("the pages offer only what a game can do", async ({ page, device, startServer }, info) => {
  test.slow();
  const server = await startServer({ binary: buildWithToy(info.outputPath("toy")) });
  await page.goto(`${server.url}compare`);
  await expect(page.getByRole("group", { name: "Game" }).getByRole("radio")).toHaveCount(3);
  await page.goto(server.url);
  await expect(page.getByRole("link", { name: /in 20 minutes/ })).toHaveCount(3);
  await button(page, "Play Lamps").click();

  await expect(page.getByRole("group", { name: "Moves" }).getByRole("button")).toHaveCount(6);
  await expect(page.getByRole("gridcell", { name: "row 0, column 0: dark lamp" })).toBeAttached();
  await expect(page.getByText("arrow keys")).toBeHidden();
  await button(page, "More tools").click();
  await expect(button(page, "Steer")).toBeVisible();
  for (const name of ["Predict", "Hint", "Match"]) await expect(button(page, name)).toBeHidden();

  await button(page, "Row 1").click();
  await expect(page.getByRole("region", { name: "Activity" })).toContainText("switched row 1");
  await button(page, "Edit").click();
  await expect(page.getByRole("textbox", { name: "Command" })).toBeVisible();
  await expect(page.getByRole("status", { name: "Outlook" })).toBeHidden();

  const student = await device(page.url().replace(/#.*/, ""), PHONE);
  await button(page, "Steer").click();
  await page.getByLabel("None").check();
  await button(page, "Start the vote").click();
  await button(student, "Column 0").tap();
  await expect(button(student, "Column 0")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Close and play").click();
  await expect(student.getByText("The class chose column 0.").first()).toBeVisible();
  await expect(student.getByRole("heading", { name: "Victory!" })).toBeVisible();

  await button(page, "Take home").click();
  await expect(button(page, "Download the starting level")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Download the/ })).toHaveCount(2);
  await expect(page.getByText("gridroom play")).toBeHidden();
});
