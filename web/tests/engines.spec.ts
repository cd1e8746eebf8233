import { bridge } from "./room-helpers";
import { expect, test } from "./support";
import { firefox, type Tab, webkit } from "./support/engines";

const PATIENT = { timeout: 60_000 };

/** An expression for the first button or cell whose name starts with the text, once it takes presses. */
const named = (text: string) => `[...document.querySelectorAll("button, [role=gridcell]")].find((each) =>
  (each.getAttribute("aria-label") ?? each.textContent).trim().startsWith(${JSON.stringify(text)}) &&
  each.getAttribute("aria-disabled") !== "true")`;

const expectNamed = (tab: Tab, text: string) => expect.poll(() => tab.read(`!!${named(text)}`), text).toBe(true);

async function click(tab: Tab, text: string) {
  await expectNamed(tab, text);
  const [x, y] = await tab.read<[number, number]>(`((target) => {
    target.scrollIntoView({ block: "center" });
    const box = target.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  })(${named(text)})`);
  await tab.clickAt(x, y);
}

const expectText = (tab: Tab, selector: string, text: string) =>
  expect.poll(() => tab.read(`document.querySelector("${selector}")?.textContent ?? ""`), PATIENT).toContain(text);

for (const [engine, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`in ${engine}, a student joins, edits, votes, moves and reconnects`, async ({ server }) => {
    test.skip(engine === "WebKit" && process.platform !== "linux", "WebKitGTK's driver is for Linux");
    const room = await server.createRoom(bridge);
    const host = await server.join(room.code, { token: room.token });
    const tab = await launch();
    try {
      await tab.open(room.page);
      await expectText(tab, "[aria-label=Connection]", "Live");
      expect(await tab.read(`document.querySelector("[role=grid]").clientHeight`)).toBeGreaterThan(250);

      await click(tab, "Edit");
      await click(tab, "Turtle");
      await click(tab, "row 1, column 0:");
      await expect.poll(() => host.state.rows[1]).toBe("T~~~L~~~~");

      await host.request({ type: "poll_open", kind: "predict", command: "w" });
      await expectText(tab, ".poll", "Pick one");
      await click(tab, await tab.read<string>(`document.querySelector("button.poll-choice").textContent.trim()`));
      await expectText(tab, ".poll", "Your vote is in");
      await host.request({ type: "poll_close" });
      await expectNamed(tab, "row 7, column 4: frog");
      await host.request({ type: "poll_cancel" });

      await host.request({ type: "leave_seat" });
      await click(tab, "Play");
      await expectNamed(tab, "Move up");
      await tab.type("w");
      await expectNamed(tab, "row 6, column 4: frog");

      await server.kill();
      await expectText(tab, "[aria-label=Connection]", "Reconnecting");
      await server.start();
      await expectText(tab, "[aria-label=Connection]", "Live");
      await click(tab, "Move up");
      await expectNamed(tab, "row 5, column 4: frog");
    } finally {
      await tab.close();
    }
  });
}
