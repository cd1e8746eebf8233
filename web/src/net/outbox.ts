import type { Ack, RoomRequest } from "../protocol";
import { ApiError } from "./api";
import type { Link, SentRequest } from "./link";

/** An older request is never sent, so that keys pressed long ago are not played. */
const MAX_AGE_MS = 10_000;

interface Waiting {
  request: SentRequest;
  madeAt: number;
  /** A hint waits for the solver, so a late answer says nothing about the link. */
  slow: boolean;
  /** When it went out on the present link. */
  sentAt?: number;
  resolve: (ack: Ack) => void;
  reject: (error: ApiError) => void;
}

/** The requests that have no answer yet, in the order they were made. */
export class Outbox {
  // The prefix is never stored, so a duplicated tab cannot repeat this one's ids.
  private readonly prefix = Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");
  private made = 0;
  private readonly waiting = new Map<string, Waiting>();

  add(request: RoomRequest): Promise<Ack> {
    const id = `${this.prefix}-${++this.made}`;
    return new Promise((resolve, reject) => {
      const slow = request.type === "hint";
      this.waiting.set(id, { request: { ...request, id }, madeAt: Date.now(), slow, resolve, reject });
    });
  }

  get isEmpty(): boolean {
    return this.waiting.size === 0;
  }

  /** When the request that has been out longest was sent, of those that the server answers promptly. */
  get oldestSentAt(): number | undefined {
    return [...this.waiting.values()].find(({ sentAt, slow }) => sentAt && !slow)?.sentAt;
  }

  flush(link: Link): void {
    this.expire();
    for (const waiting of this.waiting.values()) {
      if (waiting.sentAt) continue;
      waiting.sentAt = Date.now();
      link.send(waiting.request);
    }
  }

  expire(): void {
    for (const [id, { sentAt, madeAt }] of this.waiting) {
      if (sentAt || Date.now() - madeAt < MAX_AGE_MS) continue;
      this.settle(id, new ApiError("unavailable", "The server did not confirm that. Check the board and try again."));
    }
  }

  settle(id: string, answer: Ack | ApiError): void {
    const request = this.waiting.get(id);
    this.waiting.delete(id);
    if (answer instanceof ApiError) request?.reject(answer);
    else request?.resolve(answer);
  }

  /** The next flush sends the request again under the same id, which the server applies at most once. */
  sendAgain(id: string): void {
    const request = this.waiting.get(id);
    if (request) request.sentAt = undefined;
  }

  sendAllAgain(): void {
    for (const id of this.waiting.keys()) this.sendAgain(id);
  }

  rejectAll(error: ApiError): void {
    for (const id of this.waiting.keys()) this.settle(id, error);
  }
}
