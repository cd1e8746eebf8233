import { button, expectNoSidewaysScroll } from "./board-helpers";
import { expect, expectAccessible, PHONE } from "./support";
import { test } from "./support/games";

test("a student steps to a bug that is left on the water, and a reload keeps it", async ({ device, server }) => {
  const phone = await device(`${server.url}compare`, PHONE);
  await button(phone, "Show me an example").click();
  const result = phone.getByRole("region", { name: "Comparison" });
  await expect(result).toContainText("The bugs on a removed log vanish with it");
  await expect(result.getByRole("heading")).toContainText("After command 3, r 3 2");
  await expect(result.getByRole("img", { name: /^Yours: .*~~~~B~~~~/ })).toBeVisible();
  await expect(result.locator(".printed-mark")).toHaveCount(2);
  expect((await result.locator(".printed-board").first().boundingBox())?.width).toBeGreaterThan(270);
  await expectNoSidewaysScroll(phone);
  await expectAccessible(phone);

  await button(phone, "Step back").click();
  await expect(result.getByRole("heading")).toContainText("After command 2, b 3 4The same");
  await expect(result.locator(".printed-mark")).toHaveCount(0);

  await phone.reload();
  await expect(result.getByRole("heading")).toContainText("First difference");

  const printed = phone.getByLabel("What your program printed");
  await printed.fill((await printed.inputValue()).replace("~ ~ ~ ~ B ~ ~ ~ ~", "~ ~ ~ ~ ~ ~ ~ ~ ~"));
  await expect(result).toBeHidden();
  await button(phone, "Compare").click();
  await expect(result).toContainText("No difference");

  await phone.getByLabel("What you typed").fill("l 3 2 6");
  await button(phone, "Compare").click();
  await expect(phone.getByRole("alert")).toHaveText("Line 1 of the input should have the number of turtles.");
});

test("a maze is compared on its own level, and boards that were not read are not passed", async ({
  device,
  server,
}) => {
  const maze = (row: string) => `######\n${row}\n######\n\nYour move: `;
  const phone = await device(`${server.url}compare`, PHONE);
  const result = phone.getByRole("region", { name: "Comparison" });
  await phone.getByRole("radio", { name: "Save Snow White" }).check();
  await phone.getByLabel("What you typed").fill("d");
  await phone.getByLabel("What your program printed").fill(maze("#P SE#") + maze("# PSE#"));
  await button(phone, "Compare").click();
  await expect(result).toContainText("give that level too");

  await phone.getByText("It plays another level").first().click();
  await phone.getByLabel("The level").fill("######\n#P SE#\n######");
  await button(phone, "Compare").click();
  await expect(result).toContainText("No difference");

  await phone.reload();
  await expect(result).toContainText("No difference");
  await expect(phone.getByLabel("The level")).toBeVisible();

  await phone.getByLabel("What you typed").fill("");
  await button(phone, "Compare").click();
  await expect(result).toContainText("more boards than your input accounts for");
});

test("a run of a lecturer's own game is held against the lecturer's program", async ({
  games,
  startServer,
  device,
}) => {
  test.slow();
  games.install("penguin");
  const server = await startServer(games);
  const phone = await device(`${server.url}compare`, PHONE);
  const result = phone.getByRole("region", { name: "Comparison" });
  const rule = "+---".repeat(8);
  const ice = (top: string, fish: number) =>
    [top, ...Array<string>(7).fill("|   ".repeat(8))].map((row) => `${row}|\n${rule}+\n`).join("") +
    `Fish: ${fish}  Lives: 3  Waddles: 2\nYour move? `;
  const start = ice(`|('>|><>|   |###${"|   ".repeat(4)}`, 1);

  await phone.getByRole("radio", { name: "Penguin" }).check();
  await expect(phone.getByText(`gridroom check penguin --server ${server.url}`)).toBeVisible();
  await phone.getByLabel("What you typed").fill("f 0 1\nr 0 3\nq\n0 0\nd");
  await phone
    .getByLabel("What your program printed")
    .fill(`${start}d\nYum!\n${ice(`|   |('>|   |###${"|   ".repeat(4)}`, 0)}`);
  await button(phone, "Compare").click();
  // Before its first comparison, a server plays about a thousand games on the reference.
  await expect(result).toBeVisible({ timeout: 80_000 });
  await expect(result).toContainText("At row 0, column 1, your board has ('> (penguin) in place of a blank (ice)");
  await expect(result.getByRole("heading")).toContainText("After command 1, d");
  await expect(result.locator(".printed-mark")).toHaveCount(4);
  await expectNoSidewaysScroll(phone);
  await expectAccessible(phone);

  await phone
    .getByLabel("What your program printed")
    .fill(`${start}d\nYum!\n${ice(`|   |   |('>|###${"|   ".repeat(4)}`, 0)}`);
  await button(phone, "Compare").click();
  await expect(result).toContainText("No difference");
});
