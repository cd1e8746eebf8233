// Times a slow phone from opening a room's link, with nothing cached, to a live board.
import { expect, PHONE, test } from "../tests/support";

const RUNS = 7;
const SLOW_4G = { offline: false, latency: 150, downloadThroughput: 1_600_000 / 8, uploadThroughput: 750_000 / 8 };

/** Resolves after the first frame in which the board is drawn and the connection is live. */
function watchForBoard() {
  const ready = () =>
    document.querySelector(".board-ground canvas") &&
    document.querySelector("[aria-label=Connection]")?.textContent === "Live";
  const live = new Promise((resolve) => {
    const look = () => (ready() ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look));
    look();
  });
  Object.assign(window, { live });
}

test("from scanning the code to a live board", async ({ device, server }) => {
  const room = await server.createRoom();
  await server.crowd(room.code, 30);
  const times: number[] = [];
  let fetched: [string, number][] = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await device("about:blank", PHONE);
    const browser = await page.context().newCDPSession(page);
    await browser.send("Network.enable");
    await browser.send("Network.emulateNetworkConditions", SLOW_4G);
    await browser.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await page.addInitScript(watchForBoard);
    await page.goto(room.page, { waitUntil: "commit" });
    times.push(Math.round(await page.evaluate<number>("live")));
    await expect(page.getByRole("grid")).toBeVisible();
    fetched = await page.evaluate(() =>
      (
        ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind)) as PerformanceResourceTiming[]
      ).map((entry): [string, number] => [
        `${Math.round(entry.startTime)} to ${Math.round(entry.responseEnd)} ms: ${new URL(entry.name).pathname}`,
        entry.transferSize,
      ]),
    );
    await page.context().close();
  }
  for (const [what, bytes] of fetched) console.log(`${what}, ${bytes} bytes`);
  times.sort((a, b) => a - b);
  console.log(`median ${times[RUNS >> 1]} ms, from ${times[0]} to ${times.at(-1)}`);
});
