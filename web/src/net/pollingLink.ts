import type { ServerMessage } from "../protocol";
import { headersFor } from "./api";
import { Claim } from "./holds";
import { LATE_MS, type Link, type LinkListener, type SentRequest } from "./link";
import { pageUrl } from "./routes";

/** More would only wait for one of the browser's connections, ahead of the polls. */
const MOST_REQUESTS_OUT = 3;
/** A cursor is good on any node, so a poll that fails is first tried again as it is. */
const POLL_TRIES = 3;
/** A brief wait gets through a proxy that allows a request only 5 s, and soon shows a link that has died. */
const WAIT_SECONDS = 3;
/** The gap between the polls of a link that may not hold a connection. */
const GAP_MS = 250;

type Refusal = Extract<ServerMessage, { type: "error" }>;
type Ack = Extract<ServerMessage, { type: "ack" }> & { messages?: ServerMessage[] };
type Updates = { type?: undefined; messages: ServerMessage[]; cursor: string; waited: number };

interface Unanswered {
  request: SentRequest;
  /** Set while it is on its way. */
  out?: AbortController;
  /** It came before the one ahead of it, and now waits for that one's answer. */
  early?: boolean;
}

/** A room over plain HTTP requests, any of which may reach any node. */
export class PollingLink implements Link {
  private readonly polls = new AbortController();
  private readonly claim = new Claim(this.polls.signal);
  /** By when the poll that is out must be back. */
  private dueAt = Number.POSITIVE_INFINITY;
  /** The last poll spent too long on its way, or in the browser's queue. */
  private cameLate = false;
  /** Ends the gap that follows the present poll. */
  private hurry = () => {};
  private token?: string;
  private cursor = "";
  private seq = 0;
  private readonly unanswered: Unanswered[] = [];
  /** An ack is passed on only after the state that includes its change, as on a socket. */
  private acks: Ack[] = [];

  constructor(
    private readonly code: string,
    hello: object,
    private readonly listener: LinkListener,
  ) {
    void this.follow(hello);
  }

  get behind(): boolean {
    return this.cameLate || Date.now() > this.dueAt;
  }

  send(request: SentRequest): void {
    this.unanswered.push({ request });
    this.postWaiting();
  }

  close(): void {
    this.polls.abort();
    for (const { out } of this.unanswered.splice(0)) out?.abort();
  }

  /** Gives nothing if no answer of the server's came. */
  private async call<T>(path: string, signal: AbortSignal, body?: object): Promise<T | Refusal | undefined> {
    const headers = headersFor(this.token, !!body);
    const init = { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body), signal };
    try {
      // Without no-store, a browser makes two tabs' polls of one address wait for each other.
      const response = await fetch(pageUrl(`api/rooms/${encodeURIComponent(this.code)}/${path}`), {
        ...init,
        cache: "no-store",
      });
      const answer = await response.json();
      if (response.ok) return answer;
      // Any other refusal is not about the room: it may be from a proxy, or a node that is yet to be upgraded.
      return answer.type === "error" || answer.code === "forbidden" ? { ...answer, type: "error" } : undefined;
    } catch {
      return undefined;
    }
  }

  private async follow(hello: object): Promise<void> {
    const { signal } = this.polls;
    let answer = await this.call<Updates>("join", signal, hello);
    let hurried = Promise.resolve();
    for (let failures = 0; !signal.aborted; ) {
      if (answer && answer.type !== "error") {
        failures = 0;
        this.cursor = answer.cursor;
        for (const message of answer.messages) this.pass(message);
        this.passAcks();
      } else if (!this.cursor || (answer && answer.code !== "unavailable") || ++failures === POLL_TRIES) {
        // After an upgrade a cursor may be of no use, and a new join gives another.
        return this.fail(answer?.code === "bad_request" ? undefined : answer?.code);
      }
      const mayWait = this.claim.renew();
      if (!mayWait) await Promise.race([hurried, new Promise((resolve) => setTimeout(resolve, GAP_MS))]);
      hurried = new Promise((resolve) => {
        this.hurry = resolve;
      });
      // After a late answer, a poll that does not wait shows at once whether the trouble is over.
      answer = await this.poll(mayWait && !this.cameLate ? WAIT_SECONDS : 0);
    }
  }

  private async poll(seconds: number): Promise<Updates | Refusal | undefined> {
    const askedAt = Date.now();
    // A poll that is tried again is as overdue as the first try.
    this.dueAt = Math.min(this.dueAt, askedAt + seconds * 1000 + LATE_MS);
    const answer = await this.call<Updates>(`updates?cursor=${this.cursor}&wait=${seconds}`, this.polls.signal);
    if (answer && answer.type !== "error") {
      this.dueAt = Number.POSITIVE_INFINITY;
      this.cameLate = Date.now() - askedAt - answer.waited > LATE_MS;
    }
    return answer;
  }

  /** Each names the one ahead of it, so that they can travel together and still apply in order. */
  private postWaiting(): void {
    for (const [place, next] of this.unanswered.slice(0, MOST_REQUESTS_OUT).entries()) {
      if (next.out) continue;
      if (next.early && place > 0) return;
      void this.post(next, this.unanswered[place - 1]?.request.id);
    }
  }

  private async post(sent: Unanswered, after?: string): Promise<void> {
    const out = new AbortController();
    sent.out = out;
    const answer = await this.call<Ack>(`requests?cursor=${this.cursor}`, out.signal, { ...sent.request, after });
    if (out.signal.aborted) return;
    sent.out = undefined;
    if (!answer) return this.fail();
    if (answer.type === "ack") {
      this.unanswered.splice(this.unanswered.indexOf(sent), 1);
      this.acks.push(answer);
      this.hurry();
      this.passAcks();
    } else if (answer.code === "too_early") {
      sent.early = true;
    } else if (answer.id !== undefined || answer.code === "too_large") {
      this.refused(sent, answer);
    } else {
      return this.fail(answer.code);
    }
    this.postWaiting();
  }

  private refused(sent: Unanswered, refusal: Refusal): void {
    // As on a socket, those behind a request that may not be stored are given up with it.
    const place = this.unanswered.indexOf(sent);
    const over = this.unanswered.splice(place, refusal.code === "unavailable" ? this.unanswered.length : 1);
    const next = this.unanswered[place];
    // The next is waiting on the server for something that will never happen.
    next?.out?.abort();
    if (next) next.out = undefined;
    for (const { request, out } of over) {
      out?.abort();
      this.pass({ ...refusal, id: request.id });
    }
  }

  private passAcks(): void {
    const due = this.acks.filter(({ seq }) => seq <= this.seq);
    this.acks = this.acks.filter((ack) => !due.includes(ack));
    for (const { messages = [], ...ack } of due) for (const message of [...messages, ack]) this.pass(message);
  }

  private pass(message: ServerMessage): void {
    if (message.type === "welcome") this.token = message.token;
    if (message.type === "snapshot" || message.type === "patch") this.seq = message.seq;
    if (!this.polls.signal.aborted) this.listener.message(message);
  }

  private fail(code?: string): void {
    this.close();
    this.listener.closed(code);
  }
}
