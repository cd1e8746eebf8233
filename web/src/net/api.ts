import { rememberGames } from "../games/catalogue";
import type {
  Board,
  GameInfo,
  HistoryPage,
  Holder,
  LevelChoice,
  MemberPage,
  PastBreakout,
  PlayedGame,
  RoomState,
  ServerInfo,
  Settings,
} from "../protocol";
import type { Comparison, Paste } from "../protocol/compare";
import type { NewLesson, NotedStep, Preview } from "../protocol/lesson";
import { pageUrl, roomPath } from "./routes";
import { readStored, storeToken } from "./storage";

const TIMEOUT_MS = 20_000;

/** A failed request. The code is the protocol's, or "offline" if no answer came; the message is for a person. */
export class ApiError extends Error {
  readonly code: string;
  /** The id of the rule behind a refusal. */
  readonly rule?: string;

  constructor(code: string, message: string, rule?: string) {
    super(message);
    this.code = code;
    this.rule = rule;
  }
}

/** What to tell a person about anything that was thrown, as a sentence. */
export function errorMessage(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

/** Whether the server understood a request, and will not do it for this member. */
export const isForbidden = (error: unknown): error is ApiError =>
  error instanceof ApiError && error.code === "forbidden";

/** A room, and the token that says who is asking. */
export interface RoomAccess {
  code: string;
  token?: string;
}

/** AbortSignal.timeout, which the oldest supported browsers lack. */
export function timeoutSignal(ms: number): AbortSignal {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/** It tells this page from the others behind a school's one address, so that it has its own turns. */
const CALLER = crypto.getRandomValues(new Uint32Array(2)).join("");

/** Authorization is left alone, for a proxy that asks for a password. */
export function headersFor(token: string | undefined, isJson: boolean): Headers {
  const headers = new Headers({ "Gridroom-Caller": CALLER });
  if (token) headers.set("Gridroom-Token", token);
  if (isJson) headers.set("Content-Type", "application/json");
  return headers;
}

const PROXY_REFUSALS: Record<number, string> = {
  401: "The server's proxy asks for a password. Reload the page to give it.",
  413: "The server's proxy refuses a request of this size. Its admin must allow 1 MiB.",
  504: "The server's proxy gave up waiting for the answer. Try again.",
};

export async function call(
  path: string,
  init: { method?: string; token?: string; body?: object; timeoutMs?: number } = {},
): Promise<Response> {
  const body = init.body instanceof Blob ? init.body : init.body && JSON.stringify(init.body);
  const response = await fetch(pageUrl(`api/${path}`), {
    method: init.method ?? (init.body ? "POST" : "GET"),
    headers: headersFor(init.token, typeof body === "string"),
    body,
    signal: timeoutSignal(init.timeoutMs ?? TIMEOUT_MS),
  }).catch(() => {
    throw new ApiError("offline", "The server cannot be reached. Check your connection and try again.");
  });
  if (response.ok) return response;
  // A proxy's error page is not JSON.
  const problem: { code?: string; message?: string } = await response.json().catch(() => ({}));
  const message = problem.message ?? PROXY_REFUSALS[response.status] ?? `The server answered with ${response.status}.`;
  throw new ApiError(problem.code ?? "offline", message);
}

const json = async <T>(response: Promise<Response>): Promise<T> => (await response).json();

const roomRoute = (code: string) => `rooms/${encodeURIComponent(code)}`;

export const callRoom = ({ code, token }: RoomAccess, rest: string, method?: string) =>
  call(roomRoute(code) + rest, { token, method });

/** Asks once per page, and again only after a failure. */
function cached<T>(load: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => {
    result ??= load().catch((error) => {
      result = undefined;
      throw error;
    });
    return result;
  };
}

export const getInfo = cached(() => json<ServerInfo>(call("info")));

export const fetchGames = async () => (await json<{ games: GameInfo[] }>(call("games"))).games;

export const getGames = cached(async () => rememberGames(await fetchGames()));

/** Whether plain HTTP reaches the server right now. */
export const serverAnswers = () =>
  call("info").then(
    () => true,
    () => false,
  );

export const previewLevel = (choice: LevelChoice) =>
  json<{ state: Board; level: string }>(call("preview", { body: choice }));

const COMPARE_LIMIT_MS = 90_000;
/** A request that fails after this long had reached the server, and was waiting. */
const WAITED_MS = 2_000;

/**
 * A comparison may wait its turn, and a server's first for a course's own game follows a thousand games on the
 * reference. If the server or a proxy ends that wait, it asks again.
 */
export async function compareRun(paste: Paste): Promise<Comparison> {
  for (const giveUpAt = Date.now() + COMPARE_LIMIT_MS; ; ) {
    const askedAt = Date.now();
    try {
      return await json<Comparison>(call("compare", { body: paste, timeoutMs: giveUpAt - askedAt }));
    } catch (error) {
      const cutShort = error instanceof ApiError && ["offline", "rate_limited"].includes(error.code);
      if (!cutShort || Date.now() - askedAt < WAITED_MS || Date.now() > giveUpAt - WAITED_MS) throw error;
    }
  }
}

export const previewLesson = (lesson: string) => json<Preview>(call("lessons/preview", { body: { lesson } }));

export const getLesson = (room: RoomAccess) => json<{ steps: NotedStep[] }>(callRoom(room, "/lesson"));

export type NewRoom = (LevelChoice | NewLesson | { from: { code: string; seq?: number } }) & {
  settings?: Partial<Settings>;
  report_names?: boolean;
  student_numbers?: boolean;
  create_key?: string;
  /** It opens as the lobby of a match. */
  lobby?: boolean;
};

/** Creates a room and goes to it as its host. A copy needs the caller's token for the room it copies. */
export async function openNewRoom(room: NewRoom, sourceToken?: string): Promise<void> {
  const body = { name: readStored("name"), ...room };
  const { code, token } = await json<Required<RoomAccess>>(call("rooms", { body, token: sourceToken }));
  const kept = storeToken(code, token);
  location.assign(pageUrl(kept ? roomPath(code) : hostPath(code, token)));
}

/** The path that makes whoever opens it this host. The fragment never reaches a server or its logs. */
export function hostPath(code: string, token: string): string {
  // Chat programs leave a last hyphen or underscore out of a link.
  return `${roomPath(code)}#host=${encodeURIComponent(token)}${/[-_]$/.test(token) ? "&end=1" : ""}`;
}

export const getRoom = (room: RoomAccess) => json<{ seq: number; state: RoomState }>(callRoom(room, ""));

export const getHolder = (room: RoomAccess) => json<Holder>(callRoom(room, "/me"));

/** Trades a student's personal code for their token. */
export const resume = (code: string, personalCode: string) =>
  json<{ token: string }>(call(`${roomRoute(code)}/resume`, { body: { personal_code: personalCode } }));

export const getHistory = (room: RoomAccess, after: number, limit: number) =>
  json<HistoryPage>(callRoom(room, `/history?after=${after}&limit=${limit}`));

export const getMembers = (room: RoomAccess, q: string, after = "") =>
  json<MemberPage>(callRoom(room, `/members?${new URLSearchParams({ q, after })}`));

export const getPlayed = (room: RoomAccess) => json<{ games: PlayedGame[]; head: number }>(callRoom(room, "/games"));

export const getProgram = (room: RoomAccess) => json<{ trouble?: "changed" | "removed" }>(callRoom(room, "/program"));

export const getGroups = (room: RoomAccess) => json<{ breakouts: PastBreakout[] }>(callRoom(room, "/groups"));

export const getExport = async (room: RoomAccess, query: Record<string, string>) =>
  (await callRoom(room, `/export?${new URLSearchParams(query)}`)).text();

export const deleteRoom = (room: RoomAccess) => callRoom(room, "", "DELETE");

/** The WebSocket address of an API path such as "check/ws". */
export const socketUrl = (path: string) => pageUrl(`api/${path}`).href.replace(/^http/, "ws");

export const roomSocketUrl = (code: string) => socketUrl(`${roomRoute(code)}/ws`);
