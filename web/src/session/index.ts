import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import { infoOf } from "../games/catalogue";
import { directionOf } from "../games/moves";
import { ApiError, getGames, type RoomAccess } from "../net/api";
import { Connection, type Hello, type Status } from "../net/connection";
import type { LiveRoom } from "../net/liveRoom";
import type { Ack, GameInfo, Member, Role, RoomRequest, RoomState } from "../protocol";
import { showSending } from "../ui/sending";
import { toastError } from "../ui/toast";
import { useLoaded } from "../ui/useLoaded";
import { EXPLANATIONS } from "./status";

/** This member in one room, as of the latest message. */
export interface Session extends LiveRoom, RoomAccess {
  state: RoomState;
  me: Member;
  status: Status;
  role: Role;
  hosting: boolean;
  seated: boolean;
  /** Rejects with the reason for a refusal. Nothing is sent, then or later, while the room is not live. */
  request: (request: RoomRequest) => Promise<Ack>;
  /** Shows the reason for a refusal, and then gives no ack. */
  send: (request: RoomRequest) => Promise<Ack | undefined>;
}

/** Stays connected to the room while the component is mounted, and renders it again on each message. */
export function useConnection(code: string, hello: Hello): Connection {
  // Only the first hello counts: from then on the connection knows its own token.
  const connection = useMemo(() => new Connection(code, hello), [code]);
  const [, changed] = useReducer<number, void>((count) => count + 1, 0);
  // The catalogue says what a room's game can do, so its arrival renders the room again too.
  useLoaded(getGames);

  useLayoutEffect(() => {
    connection.start(changed);
    return () => connection.stop();
  }, [connection]);

  return connection;
}

/** There is no session until the room's first snapshot. */
export function sessionOf(connection: Connection): Session | undefined {
  const { room, code, status } = connection;
  const { state, me } = room;
  if (!state || !me) return undefined;
  const role = state.roles?.[me.id]?.role ?? "spectator";
  const request = (asked: RoomRequest) => {
    if (connection.status !== "live") {
      return Promise.reject(new ApiError("offline", `${EXPLANATIONS[connection.status].title}, so that was not sent.`));
    }
    const answer = connection.request(asked);
    showSending(answer, asked.type === "command" ? directionOf(state.game, asked.text) : undefined);
    return answer;
  };
  return {
    ...room,
    code,
    state,
    me,
    status,
    role,
    hosting: role === "host",
    seated: state.seat?.id === me.id,
    request,
    send: (asked) => request(asked).catch(toastError),
  };
}

export const SessionContext = createContext<Session | undefined>(undefined);

/** The session in the class's room, which stays open while this member is in one of its breakout rooms. */
export const ClassContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("useSession needs a SessionContext above it");
  return session;
}

/** Sends a request, and closes the dialog if it is accepted. */
export function useSendAndClose(onClose: () => void) {
  const { send } = useSession();
  return async (request: RoomRequest) => (await send(request)) && onClose();
}

/** What the server says about a game, once it has. */
export function useGame(name: string): GameInfo | undefined {
  useLoaded(getGames);
  return infoOf(name);
}

/** The code that people type, and whose tokens a breakout room accepts. */
export const parentCode = (code: string) => code.replace(/\..*/, "");
