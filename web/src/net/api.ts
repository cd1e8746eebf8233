import type {
  Board,
  GameInfo,
  HistoryPage,
  LevelChoice,
  MemberPage,
  RoomState,
  ServerInfo,
  Settings,
} from "../protocol";
import { normalizeCode, pageUrl, roomPath } from "../routes";
import { readStored, storeToken } from "./storage";

const TIMEOUT_MS = 20_000;

/** A failed request. The code is the protocol's, or "offline" if no answer came; the message is for a person. */
export class ApiError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** What to tell a person about anything that was thrown, as a sentence. */
export function errorMessage(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

/** A room, and the token that says who is asking. */
export interface RoomAccess {
  code: string;
  token?: string;
}

async function call(path: string, init: { method?: string; token?: string; body?: object } = {}): Promise<Response> {
  const headers = new Headers();
  if (init.token) headers.set("Authorization", `Bearer ${init.token}`);
  if (init.body) headers.set("Content-Type", "application/json");
  const response = await fetch(pageUrl(`api/${path}`), {
    method: init.method ?? (init.body ? "POST" : "GET"),
    headers,
    body: init.body && JSON.stringify(init.body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new ApiError("offline", "The server cannot be reached. Check your connection and try again.");
  });
  if (response.ok) return response;
  // A proxy's error page is not JSON.
  const problem: { code?: string; message?: string } = await response.json().catch(() => ({}));
  throw new ApiError(problem.code ?? "offline", problem.message ?? `The server answered with ${response.status}.`);
}

const json = async <T>(response: Promise<Response>): Promise<T> => (await response).json();

const roomRoute = (code: string) => `rooms/${encodeURIComponent(code)}`;

const callRoom = ({ code, token }: RoomAccess, rest: string, method?: string) =>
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

export const getGames = cached(async () => (await json<{ games: GameInfo[] }>(call("games"))).games);

/** Whether plain HTTP reaches the server right now. */
export const serverAnswers = () =>
  call("info").then(
    () => true,
    () => false,
  );

export const previewLevel = (choice: LevelChoice) =>
  json<{ state: Board; level: string }>(call("preview", { body: choice }));

export type NewRoom = (LevelChoice | { from: { code: string; seq?: number } }) & {
  settings?: Partial<Settings>;
  create_key?: string;
};

/** Creates a room and goes to it as its host. A copy needs the caller's token for the room it copies. */
export async function openNewRoom(room: NewRoom, sourceToken?: string): Promise<void> {
  const body = { name: readStored("name"), ...room };
  const { code, token } = await json<Required<RoomAccess>>(call("rooms", { body, token: sourceToken }));
  const kept = storeToken(normalizeCode(code), token);
  location.assign(pageUrl(kept ? roomPath(code) : hostPath(code, token)));
}

/** The path that makes whoever opens it this host. The fragment never reaches a server or its logs. */
export const hostPath = (code: string, token: string) => `${roomPath(code)}#host=${encodeURIComponent(token)}`;

export const getRoom = (room: RoomAccess) => json<{ seq: number; state: RoomState }>(callRoom(room, ""));

export const getHistory = (room: RoomAccess, after: number, limit: number) =>
  json<HistoryPage>(callRoom(room, `/history?after=${after}&limit=${limit}`));

export const getMembers = (room: RoomAccess, q: string, after = "") =>
  json<MemberPage>(callRoom(room, `/members?${new URLSearchParams({ q, after })}`));

export const getExport = async (room: RoomAccess, query: Record<string, string>) =>
  (await callRoom(room, `/export?${new URLSearchParams(query)}`)).text();

export const deleteRoom = (room: RoomAccess) => callRoom(room, "", "DELETE");

/** The WebSocket address of an API path such as "check/ws". */
export const socketUrl = (path: string) => pageUrl(`api/${path}`).href.replace(/^http/, "ws");

export const roomSocketUrl = (code: string) => socketUrl(`${roomRoute(code)}/ws`);
