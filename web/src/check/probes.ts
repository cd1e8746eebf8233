import { ApiError, call, errorMessage, socketUrl, timeoutSignal } from "../net/api";
import { pageUrl } from "../net/routes";
import { writeStored } from "../net/storage";
import { checkCalls } from "./calls";

export type StepName = "reach" | "calls" | "open" | "hold" | "remember";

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
/** The silence before each echo. The last is longer than any in a room, where a heartbeat comes after 15 s. */
const PAUSES_MS = [0, 250, 250, 500, 16_000];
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

const secondsSince = (began: number) => Math.round((performance.now() - began) / 1000);

/** If the socket is cut off, or its messages are lost, it gives what the way does to WebSockets. */
async function holdSocket(socket: WebSocket): Promise<Finding | string> {
  const times: number[] = [];
  for (const pause of PAUSES_MS) {
    const began = performance.now();
    await arrives(socket, "never", pause);
    const silence = secondsSince(began);
    if (socket.readyState !== WebSocket.OPEN && silence > 0) return `cuts WebSockets after ${silence} s of silence`;
    const sent = performance.now();
    if (socket.readyState === WebSocket.OPEN) socket.send("check");
    if (!(await arrives(socket, "message", ECHO_LIMIT_MS))) return "cuts WebSockets";
    times.push(performance.now() - sent);
  }
  const median = Math.ceil(times.sort((a, b) => a - b)[times.length >> 1] ?? 0);
  return median < SLOW_ECHO_MS
    ? { tone: "good", text: `It stayed open, and a message there and back takes ${median} ms.` }
    : { tone: "warn", text: `It stayed open, but a message takes ${median} ms, so moves will feel slow.` };
}

/** The server holds this request for a while, as it does a poll. */
async function holdPoll(): Promise<Finding> {
  const began = performance.now();
  try {
    await (await call("check/poll", { method: "POST", timeoutMs: POLL_LIMIT_MS })).json();
    return { tone: "good", text: "A request that waits for news stayed open." };
  } catch (error) {
    if (error instanceof ApiError && error.code !== "offline") return { tone: "bad", text: errorMessage(error) };
    const text = `A request that waits for news was cut off after ${secondsSince(began)} s. Try another network, or turn off a VPN. If every device says so, the server's proxy must allow 30 s of silence.`;
    return { tone: "bad", text };
  }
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
  try {
    await call("info");
  } catch (error) {
    const text = `The server does not answer, so check that this device is on the right Wi-Fi. ${errorMessage(error)}`;
    return report("reach", { tone: "bad", text });
  }
  const readiness = await fetch(pageUrl("readyz"), { signal: timeoutSignal(OPEN_LIMIT_MS) }).catch(() => undefined);
  if (readiness?.status === 503) {
    return report("reach", {
      tone: "bad",
      text: "The server answers, but cannot save moves just now. That is no fault of this device: tell the server's admin.",
    });
  }
  report("reach", { tone: "good", text: "The server answers." });

  const calls = await checkCalls();
  report("calls", calls);
  if (calls.tone === "bad") return;

  const socket = new WebSocket(socketUrl("check/ws"));
  const opened = await arrives(socket, "open", OPEN_LIMIT_MS);
  if (opened) report("open", { tone: "good", text: "This device uses a WebSocket, the quickest way to carry moves." });
  let held = opened ? await holdSocket(socket) : "blocks WebSockets";
  socket.close();
  if (typeof held === "string") {
    const remedy = opened ? "allow 30 s of silence" : "pass on the Upgrade header";
    report("open", {
      tone: "warn",
      text: `Something on the way ${held}, so this device uses long polling, which is a little slower. If every device says so, the server's proxy must ${remedy}.`,
    });
    held = await holdPoll();
  }
  report("hold", held);
  if (held.tone !== "bad") report("remember", remember());
}
