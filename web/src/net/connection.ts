import { type Ack, PROTOCOL_VERSION, type RoomRequest, type ServerMessage } from "../protocol";
import { ApiError, roomSocketUrl, serverAnswers } from "./api";
import { type LiveRoom, receive, UNKNOWN_ROOM } from "./liveRoom";
import { Outbox } from "./outbox";

/** The close codes after which a client must not come back by itself, and what they mean. */
const FINAL_CLOSES = {
  4001: "bad_token",
  4003: "removed",
  4004: "not_found",
  4010: "ended",
  4023: "locked",
  4026: "unsupported_version",
} as const;

type FinalStatus = (typeof FINAL_CLOSES)[keyof typeof FINAL_CLOSES] | "refused";

/** "paused" is a store that takes no writes; "blocked" a network that passes HTTP but no WebSocket. */
export type Status = "connecting" | "live" | "paused" | "reconnecting" | "blocked" | "full" | FinalStatus;

const TICK_MS = 500;
/** The server sends a heartbeat after 15 s of silence. */
const SILENCE_LIMIT_MS = 20_000;
/** The server answers every request within 5 s. */
const ANSWER_LIMIT_MS = 7_000;
const SLOW_UPGRADE_MS = 3_500;
const FIRST_BACKOFF_MS = 1_000;
const LONGEST_BACKOFF_MS = 4_000;

export interface Hello {
  token?: string;
  name?: string;
  view?: "spectator";
  outlook?: boolean;
}

/** One member's link to one room. It keeps itself open from start() until stop() or a final refusal. */
export class Connection {
  room: LiveRoom = UNKNOWN_ROOM;
  status: Status = "connecting";

  private readonly outbox = new Outbox();
  private readonly stopped = new AbortController();
  private onChange = () => {};
  private retryTimer?: number;
  private failures = 0;
  private upgradesRefused = 0;

  // The rest describes the present socket.
  private socket?: WebSocket;
  private heardAt = 0;
  private synced = false;
  private writable = true;
  /** A request got "unavailable", and none has been answered since. */
  private stalled = false;
  private refusal?: string;

  constructor(
    readonly code: string,
    private readonly hello: Hello,
  ) {}

  start(onChange: () => void): void {
    this.onChange = onChange;
    const { signal } = this.stopped;
    const ticker = setInterval(() => this.tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticker));
    // A socket from before a change of network may be dead without knowing it.
    addEventListener("online", () => this.connect(), { signal });
    addEventListener("offline", () => this.retry(), { signal });
    // An open socket keeps a page out of the back/forward cache, or comes back from it stuck.
    addEventListener("pagehide", () => this.drop(), { signal });
    addEventListener("pageshow", () => this.wake(), { signal });
    document.addEventListener("visibilitychange", () => this.wake(), { signal });
    this.connect();
  }

  stop(): void {
    this.stopped.abort();
    this.drop();
    this.outbox.rejectAll(new ApiError("ended", "You are no longer in that room."));
  }

  /** Resolves once the request is stored, and rejects with an ApiError that says why it was not. */
  request(request: RoomRequest): Promise<Ack> {
    if (this.stopped.signal.aborted) return Promise.reject(new ApiError("ended", "You are no longer in that room."));
    const answer = this.outbox.add(request);
    // While stalled, the tick sends it, behind those that wait to go again.
    if (!this.stalled) this.flush();
    return answer;
  }

  private flush(): void {
    if (this.synced && this.socket?.readyState === WebSocket.OPEN) this.outbox.flush(this.socket);
  }

  private connect(): void {
    this.drop();
    const socket = new WebSocket(roomSocketUrl(this.code));
    let opened = false;
    this.socket = socket;
    this.heardAt = Date.now();
    socket.onopen = () => {
      opened = true;
      this.upgradesRefused = 0;
      const token = this.room.token ?? this.hello.token;
      socket.send(JSON.stringify({ type: "hello", v: PROTOCOL_VERSION, ...this.hello, token }));
    };
    socket.onmessage = ({ data }) => this.handle(JSON.parse(data));
    socket.onclose = ({ code }) => (opened ? this.closed(code) : this.upgradeFailed());
    if (this.status === "connecting") setTimeout(() => this.checkSlowUpgrade(socket), SLOW_UPGRADE_MS);
  }

  /** Lets go of the socket without waiting for its close, which on a dead link may never come. */
  private drop(): void {
    clearTimeout(this.retryTimer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close(1000);
    this.socket = undefined;
    this.refusal = undefined;
    this.outbox.sendAllAgain();
    if (!this.synced) return;
    this.synced = false;
    this.report("reconnecting");
  }

  private retry(): void {
    this.drop();
    const window = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** this.failures++);
    this.retryTimer = self.setTimeout(() => this.connect(), window * (0.1 + 0.9 * Math.random()));
  }

  private wake(): void {
    if (document.hidden) return;
    if (!this.socket || this.isSilent()) this.connect();
  }

  private isSilent(): boolean {
    const askedAt = Math.max(this.heardAt, this.outbox.oldestSentAt ?? Number.POSITIVE_INFINITY);
    return Date.now() - this.heardAt > SILENCE_LIMIT_MS || Date.now() - askedAt > ANSWER_LIMIT_MS;
  }

  private tick(): void {
    if (this.socket && this.isSilent()) this.retry();
    this.outbox.expire();
    if (!this.stalled || !this.synced) return;
    this.stalled = !this.outbox.isEmpty;
    // Waiting for every answer first keeps the resends in their order.
    if (!this.outbox.oldestSentAt) this.flush();
    this.reportSynced();
  }

  private closed(code: number): void {
    if (code >= 4000 && code < 4500) {
      this.stop();
      const status = FINAL_CLOSES[code as keyof typeof FINAL_CLOSES] ?? "refused";
      // The server keeps no record of a room that was deleted while this page was away.
      this.report(status === "not_found" && this.room.state ? "ended" : status);
      return;
    }
    const refusal = this.refusal;
    this.retry();
    this.report(refusal === "full" ? "full" : refusal === "unavailable" ? "paused" : "reconnecting");
  }

  /** A browser hides why an upgrade failed, so a plain request tells a proxy's fault from a server that is away. */
  private async upgradeFailed(): Promise<void> {
    this.retry();
    const answers = await serverAnswers();
    if (this.socket?.readyState === WebSocket.OPEN || this.stopped.signal.aborted) return;
    // Once may be a server that came back in between.
    this.upgradesRefused = answers ? this.upgradesRefused + 1 : 0;
    if (this.upgradesRefused >= 2) this.report("blocked");
    else if (!answers) this.report("reconnecting");
  }

  private async checkSlowUpgrade(socket: WebSocket): Promise<void> {
    const waiting = () => socket.readyState === WebSocket.CONNECTING;
    if (waiting() && (await serverAnswers()) && waiting()) this.report("blocked");
  }

  private handle(message: ServerMessage): void {
    this.heardAt = Date.now();
    if (message.type === "patch" && message.from !== this.room.seq) {
      this.retry();
      return;
    }
    // The server says afresh on each socket whatever of this still holds.
    if (message.type === "welcome" && !this.synced) this.room = { ...this.room, you: {}, pointer: undefined };
    this.room = receive(this.room, message);
    if (message.type === "snapshot" && !this.synced) {
      this.synced = this.writable = true;
      this.stalled = false;
      this.failures = 0;
      this.flush();
    }
    if (message.type === "heartbeat") this.writable = message.writable;
    if (message.type === "ack") this.answered(message.id, message);
    if (message.type === "error") this.refused(message.id, new ApiError(message.code, message.message));
    this.reportSynced();
  }

  private refused(id: string | undefined, error: ApiError): void {
    if (id === undefined) {
      this.refusal = error.code;
    } else if (error.code === "unavailable") {
      this.stalled = true;
      this.outbox.sendAgain(id);
    } else {
      this.answered(id, error);
    }
  }

  private answered(id: string, answer: Ack | ApiError): void {
    this.outbox.settle(id, answer);
    this.stalled = false;
    this.flush();
  }

  private reportSynced(): void {
    if (this.synced) this.report(this.writable && !this.stalled ? "live" : "paused");
  }

  private report(status: Status): void {
    this.status = status;
    this.onChange();
  }
}
