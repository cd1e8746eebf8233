// Times what a player's quick taps look like on a phone with a 200 ms round trip, on each transport.
import { button } from "../tests/board-helpers";
import { expectLive } from "../tests/room-helpers";
import { expect, PHONE, test } from "../tests/support";

const TAPS = 30;
const TAP_GAP_MS = 120;

interface Times {
  tapped: number[];
  /** When the frame that showed the tap as taken was drawn. */
  shown: number[];
  /** When the count of stored moves on the board reached each number. */
  played: number[];
}

function watchTaps(): Times {
  const times: Times = { tapped: [], shown: [], played: [] };
  const afterNextFrame = (note: () => void) => requestAnimationFrame(() => setTimeout(note));
  addEventListener("pointerup", (event) => times.tapped.push(event.timeStamp), true);
  addEventListener("touchend", ({ target }) => {
    const marked = (target as Element).closest("[data-sending]");
    afterNextFrame(() => marked && times.shown.push(performance.now()));
  });
  const stats = document.querySelector("[data-stat=turns] b") as Element;
  new MutationObserver(() => {
    const turns = Number(stats.textContent);
    while (times.played.length < turns) times.played.push(performance.now());
  }).observe(stats, { subtree: true, characterData: true, childList: true });
  return times;
}

for (const [transport, rate] of [1, 4].flatMap((rate) => [
  ["a WebSocket", rate] as const,
  ["long polling", rate] as const,
])) {
  const setting = `${transport}, CPU slowed ${rate} times`;
  test(`quick taps over ${setting}`, async ({ device, server }) => {
    const link = await server.link();
    link.delayMs = 100;
    if (transport === "long polling") link.fail("drops upgrades");
    const page = await device(link.to((await server.createRoom()).hostPage), PHONE);
    await expectLive(page);
    const browser = await page.context().newCDPSession(page);
    await browser.send("Emulation.setCPUThrottlingRate", { rate });
    const keys = await Promise.all(["left", "right"].map((name) => button(page, `Move ${name}`).boundingBox()));
    const times = await page.evaluateHandle(watchTaps);

    // The taps keep to their schedule, whatever the page does.
    const tap = async (n: number) => {
      await new Promise((resolve) => setTimeout(resolve, n * TAP_GAP_MS));
      const { x = 0, y = 0 } = keys[n % 2] ?? {};
      await page.touchscreen.tap(x + 20, y + 20);
    };
    await Promise.all(Array.from({ length: TAPS }, (_, n) => tap(n)));
    await expect.poll(() => times.evaluate(({ played }) => played.length)).toBe(TAPS);

    const { tapped, ...outcomes } = await times.jsonValue();
    for (const [name, moments] of Object.entries(outcomes)) {
      expect(moments).toHaveLength(TAPS);
      const waits = moments.map((at, n) => Math.round(at - (tapped[n] ?? 0))).sort((a, b) => a - b);
      console.log(`${setting}: ${name} after ${waits[TAPS >> 1]} ms at the median, and ${waits.at(-1)} ms at most`);
    }
  });
}
