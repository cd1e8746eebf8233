import { serverAnswers } from "./api";
import type { Link, LinkListener } from "./link";
import { PollingLink } from "./pollingLink";
import { SocketLink } from "./socketLink";

/** A socket that has said nothing by now is taken for blocked. Polling then has time to join within 5 s. */
const SOCKET_LIMIT_MS = 2_500;
const FIRST_PROBE_MS = 3_000;
const LONGEST_PROBE_GAP_MS = 20_000;
/** Firefox holds a handshake back for up to a minute after failed ones. */
const PROBE_LIMIT_MS = 70_000;

/** A filter that lets sockets open and then cuts them is worse than one that blocks them. This many short lives show it. */
const CUTS_IN_A_ROW = 3;
const SHORT_LIFE_MS = 30_000;
const PROBE_AFTER_CUTS_MS = 120_000;

interface Owner extends LinkListener {
  hello(): object;
  /** Asks, as a socket becomes possible again, whether the messages may go on from that socket's welcome. */
  mayChangeLink(): boolean;
}

/** Keeps the best link that the network allows: a socket, or else polling while it goes on trying for a socket. */
export class Dialler {
  link?: Link;
  /** A socket that has yet to be welcomed. */
  private candidate?: Link;
  private timer?: number;
  /** Counts hang-ups, so that a wait can tell that it was overtaken. */
  private calls = 0;
  private probes = 0;
  private cuts = 0;

  constructor(
    private readonly code: string,
    private readonly owner: Owner,
  ) {}

  /** The link, or the attempt at one, ends with a call of the owner's closed(). */
  async dial(serverMayBeAway: boolean): Promise<void> {
    this.hangUp();
    const call = this.calls;
    // Firefox punishes failed handshakes with growing delays, so an absent server must not cause any.
    const answers = !serverMayBeAway || (await serverAnswers());
    if (call !== this.calls) return;
    if (!answers) this.owner.closed();
    else if (this.probes > 0 || this.cuts >= CUTS_IN_A_ROW) this.poll();
    else this.trySocket(SOCKET_LIMIT_MS, (code) => (code ? this.owner.closed(code) : this.poll()));
  }

  /** On another network a socket deserves the first try again. */
  forgetNetwork(): void {
    this.probes = this.cuts = 0;
  }

  hangUp(): void {
    this.calls++;
    clearTimeout(this.timer);
    this.candidate?.close();
    this.link?.close();
    this.link = this.candidate = undefined;
  }

  private poll(): void {
    let joined = false;
    this.link = new PollingLink(this.code, this.owner.hello(), {
      message: (message) => {
        if (!joined) this.probeLater();
        joined = true;
        this.owner.message(message);
      },
      closed: (code) => this.owner.closed(code),
    });
  }

  private probeLater(): void {
    const usual = Math.min(LONGEST_PROBE_GAP_MS, FIRST_PROBE_MS * 2 ** this.probes++);
    const gap = this.cuts >= CUTS_IN_A_ROW ? PROBE_AFTER_CUTS_MS : usual;
    const probe = () => this.trySocket(PROBE_LIMIT_MS, () => this.probeLater());
    this.timer = self.setTimeout(probe, gap * (0.5 + 0.5 * Math.random()));
  }

  /** A socket becomes the link with its first message. The member is on both until then, so never away. */
  private trySocket(limitMs: number, failed: (code?: string) => void): void {
    const dialledAt = Date.now();
    const giveUp = (code?: string) => {
      clearTimeout(this.timer);
      socket.close();
      failed(code);
    };
    const socket: Link = new SocketLink(this.code, () => this.owner.hello(), {
      message: (message) => {
        if (this.link !== socket) {
          this.probes = 0;
          if (this.link && !this.owner.mayChangeLink()) return giveUp();
          this.candidate = undefined;
          this.hangUp();
          this.link = socket;
        }
        this.owner.message(message);
      },
      closed: (code) => {
        if (this.link !== socket) return giveUp(code);
        this.cuts = !code && Date.now() - dialledAt < SHORT_LIFE_MS ? this.cuts + 1 : 0;
        this.owner.closed(code);
      },
    });
    this.candidate = socket;
    this.timer = self.setTimeout(giveUp, limitMs);
  }
}
