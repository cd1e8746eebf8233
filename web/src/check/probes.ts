import { serverAnswers, socketUrl } from "../net/api";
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

async function hold(socket: WebSocket): Promise<Finding> {
  const times: number[] = [];
  for (const pause of PAUSES_MS) {
    await arrives(socket, "never", pause);
    const sent = performance.now();
    if (socket.readyState === WebSocket.OPEN) socket.send("check");
    if (!(await arrives(socket, "message", ECHO_LIMIT_MS))) {
      const what = socket.readyState === WebSocket.OPEN ? "nothing comes back over it" : "it was cut off";
      return { tone: "bad", text: `The connection opened, but ${what}. Try another network, or turn off a VPN.` };
    }
    times.push(performance.now() - sent);
  }
  const median = Math.ceil(times.sort((a, b) => a - b)[times.length >> 1] ?? 0);
  return median < SLOW_ECHO_MS
    ? { tone: "good", text: `It stayed open, and a message there and back takes ${median} ms.` }
    : { tone: "warn", text: `It stayed open, but a message takes ${median} ms, so moves will feel slow.` };
}

function remember(): Finding {
  const works = writeStored("check", "1");
  writeStored("check", undefined);
  return works
    ? { tone: "good", text: "After a reload you will still have your name and your place." }
    : { tone: "warn", text: "This browser blocks site data, so after a reload you will join as someone new." };
}

/** Tries what a room needs, in order, and stops at the first thing that rules a room out. */
export async function checkDevice(report: Report): Promise<void> {
  if (!(await serverAnswers())) {
    return report("reach", {
      tone: "bad",
      text: "The server does not answer. Check that this device is online and on the right Wi-Fi.",
    });
  }
  report("reach", { tone: "good", text: "The server answers." });

  const socket = new WebSocket(socketUrl("check/ws"));
  try {
    if (!(await arrives(socket, "open", OPEN_LIMIT_MS))) {
      return report("open", {
        tone: "bad",
        text: "Pages load, but something on the way blocks WebSockets. Try another network. If no device gets through, the server's proxy must pass on the Upgrade header.",
      });
    }
    report("open", { tone: "good", text: "This network allows WebSockets, which carry the moves." });
    const held = await hold(socket);
    report("hold", held);
    if (held.tone !== "bad") report("remember", remember());
  } finally {
    socket.close();
  }
}
