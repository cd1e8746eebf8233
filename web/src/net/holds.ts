// Over HTTP/1.1 a browser opens six connections to a server, for all of its tabs together, and a poll that waits
// for news holds one. So the polling links of all tabs tell each other of themselves, and only the eldest few wait.

/** It leaves as many connections for moves, reads and the other links' polls. */
const MOST_HOLDS = 3;
/** A link speaks before each poll. One that has not for this long is in a tab that has frozen or crashed. */
const FORGET_MS = 10_000;

interface Word {
  /** The link's name. Names sort by age. */
  from: string;
  gone?: boolean;
}

function openChannel(): BroadcastChannel | undefined {
  const [page] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // Later versions of HTTP carry any number of polls on one connection.
  if (/^h[23]/.test(page?.nextHopProtocol ?? "") || typeof BroadcastChannel === "undefined") return undefined;
  try {
    return new BroadcastChannel("gridroom.polls");
  } catch {
    return undefined; // Firefox refuses where site data is blocked.
  }
}

/** One link's claim to hold a connection. It ends with the signal. */
export class Claim {
  private readonly from = `${Date.now()} ${Math.random()}`;
  private readonly heardAt = new Map<string, number>();
  private readonly channel = openChannel();

  constructor(private readonly ended: AbortSignal) {
    this.channel?.addEventListener("message", ({ data }: MessageEvent<Word>) => {
      if (data.gone) return void this.heardAt.delete(data.from);
      // A newcomer learns of the others while it joins, before its first poll.
      if (!this.heardAt.has(data.from)) this.say();
      this.heardAt.set(data.from, Date.now());
    });
    ended.addEventListener("abort", () => {
      this.channel?.postMessage({ from: this.from, gone: true } satisfies Word);
      this.channel?.close();
    });
    this.say();
  }

  /** Renews the claim, and reports whether the next poll may wait for news. */
  renew(): boolean {
    this.say();
    return (
      [...this.heardAt].filter(([from, at]) => from < this.from && Date.now() - at < FORGET_MS).length < MOST_HOLDS
    );
  }

  private say(): void {
    if (!this.ended.aborted) this.channel?.postMessage({ from: this.from } satisfies Word);
  }
}
