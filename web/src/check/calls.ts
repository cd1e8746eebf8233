// Tries each kind of plain request that the pages make, since a proxy or a filter may let only some through.
import { call, errorMessage } from "../net/api";
import type { Finding } from "./probes";

const LARGEST_LESSON = 128 * 1024;

interface Arrived {
  token: string;
  caller: string;
  bytes: number;
}

const echo = async (init: Parameters<typeof call>[1]): Promise<Arrived> => (await call("check/call", init)).json();

/** Each gives what is wrong, if anything, and `failed` is what a request that fails means. */
const TRIALS: { tone: Finding["tone"]; failed: string; run(): Promise<string | false> }[] = [
  {
    tone: "bad",
    failed: "A request that says who you are does not get through.",
    async run() {
      const tokens = [`${Math.random()}`, `${Math.random()}`];
      for (const token of tokens) {
        const arrived = (await echo({ token })).token;
        if (arrived === token) continue;
        return arrived
          ? "A cache on the way gives one person's answers to another. The server's proxy must not cache anything under api/."
          : "Something on the way drops the header Gridroom-Token, which says who you are. The server's proxy must pass it on.";
      }
      return false;
    },
  },
  {
    tone: "bad",
    failed: "A POST request, which opens a room or enrols a student, does not get through.",
    run: async () => (await echo({ body: {} })).bytes !== 2 && "Something on the way changes what this device sends.",
  },
  {
    tone: "warn",
    failed: "A DELETE request does not get through, so a host cannot delete a room from here.",
    run: async () =>
      !(await echo({ method: "DELETE" })).caller &&
      "Something on the way drops the header Gridroom-Caller, so a class may have to wait for one busy device. The server's proxy should pass it on.",
  },
  {
    tone: "warn",
    failed: "A request of 128 KiB does not get through, so a long lesson or comparison cannot be sent from here.",
    run: async () =>
      (await echo({ body: new Blob([" ".repeat(LARGEST_LESSON)]) })).bytes !== LARGEST_LESSON &&
      "Something on the way cuts a long request short.",
  },
];

export async function checkCalls(): Promise<Finding> {
  const warnings: string[] = [];
  for (const { tone, failed, run } of TRIALS) {
    const text = await run().catch((error) => `${failed} ${errorMessage(error)}`);
    if (text && tone === "bad") return { tone, text };
    if (text) warnings.push(text);
  }
  return warnings.length > 0
    ? { tone: "warn", text: warnings.join(" ") }
    : { tone: "good", text: "Lessons, reports and downloads get through." };
}
