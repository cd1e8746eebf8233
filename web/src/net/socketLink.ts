import type { ServerMessage } from "../protocol";
import { roomSocketUrl } from "./api";
import type { Link, LinkListener, SentRequest } from "./link";

/** After a close code from 4000 to 4499 a client must stay away. */
const FINAL_CLOSES: Record<number, string> = {
  4001: "bad_token",
  4003: "removed",
  4004: "not_found",
  4010: "ended",
  4023: "locked",
  4026: "unsupported_version",
};

export class SocketLink implements Link {
  private readonly socket: WebSocket;

  /** The hello is asked for only when the socket opens, by when the member may have a newer token. */
  constructor(code: string, hello: () => object, listener: LinkListener) {
    let refusal: string | undefined;
    this.socket = new WebSocket(roomSocketUrl(code));
    this.socket.onopen = () => this.socket.send(JSON.stringify(hello()));
    this.socket.onmessage = ({ data }) => {
      const message: ServerMessage = JSON.parse(data);
      // An error that answers no request explains the close that follows it.
      if (message.type === "error" && message.id === undefined) refusal = message.code;
      else listener.message(message);
    };
    this.socket.onclose = ({ code }) =>
      listener.closed(code >= 4000 && code < 4500 ? (FINAL_CLOSES[code] ?? "refused") : refusal);
  }

  send(request: SentRequest): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  /** It does not wait for the server's close, which on a dead link may never come. */
  close(): void {
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close(1000);
  }
}
