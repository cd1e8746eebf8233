import { button, expectNoSidewaysScroll } from "./board-helpers";
import { expect, expectAccessible, PHONE, test } from "./support";

test("a student steps to a bug that is left on the water, and a reload keeps it", async ({ device, server }) => {
  const phone = await device(`${server.url}compare`, PHONE);
  await button(phone, "Show me an example").click();
  const result = phone.getByRole("region", { name: "Comparison" });
  await expect(result).toContainText("The bugs on a removed log vanish with it");
  await expect(result.getByRole("heading")).toContainText("After command 3, r 3 2");
  await expect(result.getByRole("img", { name: /^Yours: .*~~~~B~~~~/ })).toBeVisible();
  await expect(result.locator(".printed-mark")).toHaveCount(2);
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
