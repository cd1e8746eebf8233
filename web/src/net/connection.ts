import { type Ack, PROTOCOL_VERSION, type RoomRequest, type ServerMessage } from "../protocol";
import { ApiError } from "./api";
import { Dialler } from "./dialler";
import { LATE_MS } from "./link";
import { type LiveRoom, receive, UNKNOWN_ROOM } from "./liveRoom";
import { Outbox } from "./outbox";

/** The refusals after which a client must not come back by itself. */
const FINAL_CODES = ["bad_token", "removed", "not_found", "ended", "locked", "unsupported_version", "refused"] as const;

type FinalStatus = (typeof FINAL_CODES)[number];

/** "paused" is a store that takes no writes; "blocked" a server that does not take this page's address for its own. */
export type Status = "connecting" | "live" | "paused" | "reconnecting" | "blocked" | "full" | FinalStatus;

const AFTER_REFUSAL: Record<string, Status> = { full: "full", unavailable: "paused", forbidden: "blocked" };

const TICK_MS = 500;
/** The server sends a heartbeat after 15 s of silence. */
const SILENCE_LIMIT_MS = 20_000;
/** The server answers every request within 5 s. */
const ANSWER_LIMIT_MS = 7_000;
/** An outlook follows every move. In quick play it is drawn with the next one, and costs no render of its own. */
const OUTLOOK_WAIT_MS = 150;
/** A member of whom nothing is true is sent no "you". By now one would have come. */
const YOU_WAIT_MS = 1_000;
const FIRST_BACKOFF_MS = 1_000;
const LONGEST_BACKOFF_MS = 4_000;

export interface Hello {
  token?: string;
  name?: string;
  view?: "spectator";
  outlook?: boolean;
}

/** One member's connection to one room. It keeps itself open from start() until stop() or a final refusal. */
export class Connection {
  room: LiveRoom = UNKNOWN_ROOM;
  status: Status = "connecting";

  private readonly outbox = new Outbox();
  private readonly stopped = new AbortController();
  private onChange = () => {};
  private reported?: LiveRoom;
  private retryTimer?: number;
  private failures = 0;
  private readonly dialler: Dialler;

  // The rest describes the present link, or the attempt at one.
  private dialled = false;
  private heardAt = 0;
  /** When anything but a heartbeat last came. Polls bring those whatever has become of a request. */
  private newsAt = 0;
  private synced = false;
  private writable = true;
  /** A request got "unavailable", and none has been answered since. */
  private stalled = false;

  constructor(
    readonly code: string,
    hello: Hello,
  ) {
    this.dialler = new Dialler(code, {
      hello: () => ({ type: "hello", v: PROTOCOL_VERSION, ...hello, token: this.room.token ?? hello.token }),
      message: (message) => this.handle(message),
      closed: (refusal) => this.closed(refusal),
      mayChangeLink: () => this.mayChangeLink(),
    });
  }

  start(onChange: () => void): void {
    this.onChange = onChange;
    const { signal } = this.stopped;
    const ticker = setInterval(() => this.tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticker));
    addEventListener("online", () => this.changeNetwork(), { signal });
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
    if (this.synced && this.dialler.link) this.outbox.flush(this.dialler.link);
  }

  private connect(): void {
    this.drop();
    this.dialled = true;
    this.heardAt = Date.now();
    // A page that has only just loaded knows that the server answers.
    void this.dialler.dial(this.status !== "connecting" || this.failures > 0);
  }

  /** A link from before may be dead without knowing it. */
  private changeNetwork(): void {
    this.dialler.forgetNetwork();
    this.connect();
  }

  /** With no request under way, play goes on from the new link's snapshot and nobody notices. */
  private mayChangeLink(): boolean {
    if (this.outbox.isEmpty) this.synced = false;
    return this.outbox.isEmpty;
  }

  private drop(): void {
    clearTimeout(this.retryTimer);
    this.dialler.hangUp();
    this.dialled = false;
    this.outbox.sendAllAgain();
    const wasUp = this.synced || this.status === "live";
    this.synced = false;
    if (wasUp) this.report("reconnecting");
  }

  private retry(): void {
    this.drop();
    const window = Math.min(LONGEST_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** this.failures++);
    this.retryTimer = self.setTimeout(() => this.connect(), window * (0.1 + 0.9 * Math.random()));
  }

  private wake(): void {
    if (document.hidden) return;
    if (!this.dialled || this.isSilent()) this.connect();
  }

  private isSilent(): boolean {
    const askedAt = Math.max(this.newsAt, this.outbox.oldestSentAt ?? Number.POSITIVE_INFINITY);
    return Date.now() - this.heardAt > SILENCE_LIMIT_MS || Date.now() - askedAt > ANSWER_LIMIT_MS;
  }

  private tick(): void {
    if (this.dialled && this.isSilent()) this.retry();
    this.outbox.expire();
    if (this.stalled && this.synced) {
      this.stalled = !this.outbox.isEmpty;
      // Waiting for every answer first keeps the resends in their order.
      if (!this.outbox.oldestSentAt) this.flush();
    }
    this.reportSynced();
  }

  private closed(refusal?: string): void {
    const final = FINAL_CODES.find((code) => code === refusal);
    if (final) {
      this.stop();
      // The server keeps no record of a room that was deleted while this page was away.
      this.report(final === "not_found" && this.room.state ? "ended" : final);
      return;
    }
    this.retry();
    this.report(AFTER_REFUSAL[refusal ?? ""] ?? "reconnecting");
  }

  private handle(message: ServerMessage): void {
    this.heardAt = Date.now();
    if (message.type !== "heartbeat") this.newsAt = this.heardAt;
    if (message.type === "patch" && message.from !== this.room.seq) {
      this.retry();
      return;
    }
    if (message.type === "welcome" && !this.synced) this.forgetLastLink();
    this.room = receive(this.room, message);
    if (message.type === "snapshot" && !this.synced) {
      this.synced = this.writable = true;
      this.stalled = false;
      this.failures = 0;
      this.flush();
    }
    if (message.type === "heartbeat") this.writable = message.writable;
    if (message.type === "ack") this.answered(message.id, message);
    if (message.type === "error" && message.id)
      this.refused(message.id, new ApiError(message.code, message.message, message.rule));
    if (message.type === "outlook") setTimeout(() => this.reportSynced(), OUTLOOK_WAIT_MS);
    else this.reportSynced();
  }

  /**
   * The server says afresh on each link whatever still holds, just after the snapshot. Who and where a student is stays
   * until then, or each gap would put them back at the door for a moment.
   */
  private forgetLastLink(): void {
    const { breakout, personal_code, student_name, student_number } = this.room.you;
    const kept = { breakout, personal_code, student_name, student_number };
    this.room = { ...this.room, you: kept, pointer: undefined };
    if (!breakout && !personal_code) return;
    setTimeout(() => {
      if (this.room.you !== kept || !this.synced) return;
      this.room = { ...this.room, you: {} };
      this.reportSynced();
    }, YOU_WAIT_MS);
  }

  private refused(id: string, error: ApiError): void {
    if (error.code === "unavailable") {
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
    if (!this.synced) return;
    const behind = !!this.dialler.link?.behind || Date.now() - (this.outbox.oldestSentAt ?? Date.now()) > LATE_MS;
    if (behind !== !!this.room.behind) this.room = { ...this.room, behind };
    this.report(this.writable && !this.stalled ? "live" : "paused");
  }

  private report(status: Status): void {
    // Every move has an ack, which changes nothing on the page.
    if (status === this.status && this.room === this.reported) return;
    this.status = status;
    this.reported = this.room;
    this.onChange();
  }
}
