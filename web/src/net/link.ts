// One way to carry a room's messages. The page has two: a WebSocket, and long polling where that is blocked.
import type { RoomRequest, ServerMessage } from "../protocol";

export type SentRequest = RoomRequest & { id: string };

/** A page whose news or requests are later than this does not call itself live. */
export const LATE_MS = 2_000;

/** A link says hello by itself, and lasts until its first failure. Once closed, it tells its listener nothing more. */
export interface Link {
  /** The link knows that its news is late. */
  readonly behind?: boolean;
  /** Requests apply in the order they are sent. The first may be sent once a snapshot has come. */
  send(request: SentRequest): void;
  close(): void;
}

export interface LinkListener {
  message(message: ServerMessage): void;
  /** The link has failed. The code is the protocol's, if the server gave a reason. */
  closed(code?: string): void;
}
