import { button } from "./board-helpers";
import { bridge, dialog, expectLive } from "./room-helpers";
import { expect, PHONE, test } from "./support";

/** Changes the page as a browser's translator does, into a language that is written in capitals. */
function translateToCapitals() {
  function sweep() {
    for (const element of document.querySelectorAll<HTMLElement>("#app *")) {
      if (!element.translate || element.closest("font")) continue;
      for (const node of [...element.childNodes]) {
        if (!(node instanceof Text) || !node.data.trim()) continue;
        node.before(Object.assign(document.createElement("font"), { textContent: node.data.toUpperCase() }));
        node.remove();
      }
    }
  }
  sweep();
  new MutationObserver(() => setTimeout(sweep)).observe(document.body, { childList: true, subtree: true });
}

test("a translated page keeps up with the room, and leaves names alone", async ({ device, server }) => {
  const room = await server.createRoom({ ...bridge, name: "Ada" });
  const host = await server.join(room.code, { token: room.token });
  const [page, plain] = [await device(room.page, PHONE), await device(room.page, PHONE)];
  await expectLive(page, plain);
  await button(page, "Rules").click();
  await page.evaluate(translateToCapitals);
  await expect(dialog(page).locator("font").first()).toBeVisible();
  await page.keyboard.press("Escape");

  const said = async (on: typeof page, part: string) => (await on.locator(part).textContent())?.toUpperCase();
  const expectSame = (part: string) =>
    expect(async () => expect(await said(page, part)).toBe(await said(plain, part))).toPass({ timeout: 15_000 });

  for (const command of ["r 5 1", "c 3"]) {
    await host.play("w");
    await host.request({ type: "poll_open", kind: "predict", command });
    await expect(plain.locator(".poll")).toContainText(command);
    await expectSame(".poll");
    await host.request({ type: "poll_close" });
    await expectSame(".poll");
    await expectSame(".stats");
  }
  await expect(page.locator(".poll font").first()).toBeVisible();
  await host.request({ type: "set_name", name: "Grace" });
  await expect(page.locator("bdi", { hasText: /^Grace$/ }).first()).toBeVisible();
  await expect(page.locator("bdi font")).toHaveCount(0);
});
