import { expect, test } from "./support";

test("a part that could not be loaded is tried again by itself, and the page stays while the server is away", async ({
  page,
  server,
}) => {
  const away = /\/(assets\/HomePage|api\/)/;
  await page.route(away, (route) => route.abort());
  await page.goto(server.url);
  const retry = page.getByRole("button", { name: "Try again" });
  await retry.click();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");

  await page.unroute(away);
  await expect(page.getByRole("button", { name: "Open a room" })).toBeVisible();
});
