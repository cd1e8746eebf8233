import { errorMessage, serverAnswers, socketUrl, timeoutSignal } from "../net/api";
import { pageUrl } from "../net/routes";
import { writeStored } from "../net/storage";

export type StepName = "reach" | "open" | "hold" | "remember";

export interface Finding {
  /** "warn" is a fault that a room can live with. */
  tone: "good" | "warn" | "bad";
  text: string;
}

export type Report = (step: StepName, finding: Finding) => void;

const OPEN_LIMIT_MS = 5_000;
const ECHO_LIMIT_MS = 5_000;
const POLL_LIMIT_MS = 10_000;
const SLOW_ECHO_MS = 500;
/** The silence before each echo. The last is long enough to catch a filter that cuts idle sockets at once. */
const PAUSES_MS = [0, 250, 250, 500, 4_000];
export const HOLD_SECONDS = PAUSES_MS.reduce((sum, pause) => sum + pause) / 1000;

/** Whether the event came before the socket closed or the time ran out. */
function arrives(socket: WebSocket, event: "open" | "message" | "never", limitMs: number): Promise<boolean> {
  const done = new AbortController();
  return new Promise<boolean>((resolve) => {
    if (socket.readyState > WebSocket.OPEN) resolve(false);
    socket.addEventListener(event, () => resolve(true), { signal: done.signal });
    socket.addEventListener("close", () => resolve(false), { signal: done.signal });
    setTimeout(resolve, limitMs, false);
  }).finally(() => done.abort());
}

/** Gives nothing if the socket is cut off, or its messages are lost. */
async function holdSocket(socket: WebSocket): Promise<Finding | undefined> {
  const times: number[] = [];
  for (const pause of PAUSES_MS) {
    await arrives(socket, "never", pause);
    const sent = performance.now();
    if (socket.readyState === WebSocket.OPEN) socket.send("check");
    if (!(await arrives(socket, "message", ECHO_LIMIT_MS))) return undefined;
    times.push(performance.now() - sent);
  }
  const median = Math.ceil(times.sort((a, b) => a - b)[times.length >> 1] ?? 0);
  return median < SLOW_ECHO_MS
    ? { tone: "good", text: `It stayed open, and a message there and back takes ${median} ms.` }
    : { tone: "warn", text: `It stayed open, but a message takes ${median} ms, so moves will feel slow.` };
}

/** The server holds this request for a while, as it does a poll. */
async function holdPoll(): Promise<Finding> {
  const init = { method: "POST", signal: timeoutSignal(POLL_LIMIT_MS) };
  const answer = await fetch(pageUrl("api/check/poll"), init)
    .then((response) => response.json())
    .catch(() => ({}));
  if (answer.messages) return { tone: "good", text: "A request that waits for news stayed open." };
  const text = answer.code
    ? errorMessage(answer.message)
    : "The connection was cut off. Try another network, or turn off a VPN.";
  return { tone: "bad", text };
}

function remember(): Finding {
  const works = writeStored("check", "1");
  writeStored("check", undefined);
  return works
    ? { tone: "good", text: "After a reload you will still have your name and your place." }
    : { tone: "warn", text: "This browser blocks site data, so in a new tab you will join as someone new." };
}

/** Tries what a room needs, in order, and stops at the first thing that rules a room out. */
export async function checkDevice(report: Report): Promise<void> {
  if (!(await serverAnswers())) {
    return report("reach", {
      tone: "bad",
      text: "The server does not answer. Check that this device is online and on the right Wi-Fi.",
    });
  }
  const readiness = await fetch(pageUrl("readyz"), { signal: timeoutSignal(OPEN_LIMIT_MS) }).catch(() => undefined);
  if (readiness?.status === 503) {
    return report("reach", {
      tone: "bad",
      text: "The server answers, but cannot save moves just now. That is no fault of this device: tell the server's admin.",
    });
  }
  report("reach", { tone: "good", text: "The server answers." });

  const socket = new WebSocket(socketUrl("check/ws"));
  const opened = await arrives(socket, "open", OPEN_LIMIT_MS);
  if (opened) report("open", { tone: "good", text: "This device uses a WebSocket, the quickest way to carry moves." });
  let held = opened ? await holdSocket(socket) : undefined;
  socket.close();
  if (!held) {
    report("open", {
      tone: "warn",
      text: `Something on the way ${opened ? "cuts" : "blocks"} WebSockets, so this device uses long polling. Everything works, a little more slowly. If every device says so, the server's proxy must pass on the Upgrade header.`,
    });
    held = await holdPoll();
  }
  report("hold", held);
  if (held.tone !== "bad") report("remember", remember());
}
