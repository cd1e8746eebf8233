import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Link } from "./link";
import { Member } from "./member";
import { requireProgram } from "./programs";

export interface ServerOptions {
  /** Another server is a node whose Redis this one shares. */
  store?: "file" | "redis" | Server;
  /** More flags for `gridroom serve`. */
  flags?: string[];
  /** Another build of gridroom. */
  binary?: string;
}

const binary = () => process.env.GRIDROOM_TEST_BINARY ?? "gridroom";

/** Runs a subcommand to its end and returns what it printed. */
export const gridroom = (args: string[], input = "") => execFileSync(binary(), args, { input, encoding: "utf8" });

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return port;
}

async function kill(child: ChildProcess | undefined, signal: NodeJS.Signals = "SIGKILL") {
  if (!child || child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, "exit");
}

/** A real gridroom process, with its own data folder or its own Redis. */
export class Server {
  /** Ends in a slash. */
  url = "";
  port = 0;
  log = "";
  redis?: ChildProcess;
  private redisUrl?: string;
  private child?: ChildProcess;
  private flags: string[] = [];
  private binary = binary();
  private readonly members: Member[] = [];
  private readonly links: Link[] = [];
  readonly folder = mkdtempSync(join(tmpdir(), "gridroom-data-"));

  async open({ store = "file", flags = [], binary = this.binary }: ServerOptions) {
    this.binary = binary;
    if (store !== "file") this.redisUrl = store === "redis" ? await this.startRedis() : store.redisUrl;
    this.flags = [
      ...(this.redisUrl ? ["--redis", this.redisUrl, "--redis-accept-loss"] : ["--data", this.folder]),
      ...flags,
    ];
    await this.start();
  }

  /** Starts the server, after a kill on the same port and store. */
  async start() {
    const args = ["serve", "--listen", `127.0.0.1:${this.port}`, ...this.flags];
    const { child, match } = await this.launch(this.binary, args, /serving on http:\/\/\S+:(\d+)/);
    this.child = child;
    this.port = Number(match[1]);
    this.url = `http://127.0.0.1:${this.port}/`;
  }

  kill(signal?: NodeJS.Signals) {
    return kill(this.child, signal);
  }

  async close() {
    for (const member of this.members) member.leave();
    for (const link of this.links) link.close();
    await Promise.all([kill(this.child), kill(this.redis)]);
    rmSync(this.folder, { recursive: true });
  }

  /** Creates a room through the API. `page` is its address and `hostPage` its host link. */
  async createRoom(body: object = { game: "frogger" }) {
    const response = await fetch(`${this.url}api/rooms`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`creating a room: ${await response.text()}`);
    const { code, token } = (await response.json()) as { code: string; token: string };
    const page = `${this.url}r/${code}`;
    return { code, token, page, hostPage: `${page}#host=${token}` };
  }

  /** Joins a room by the protocol alone. */
  async join(code: string, hello: { token?: string; name?: string } = {}) {
    const member = new Member(this.url, code, hello);
    this.members.push(member);
    await member.joined;
    return member;
  }

  crowd(code: string, size: number) {
    return Promise.all(Array.from({ length: size }, () => this.join(code)));
  }

  async link() {
    const link = new Link(this.port);
    this.links.push(link);
    await link.open();
    return link;
  }

  private async startRedis() {
    const program = requireProgram("redis");
    const port = await freePort();
    const args = ["--port", `${port}`, "--bind", "127.0.0.1", "--dir", this.folder, "--save", ""];
    this.redis = (await this.launch(program, args, /Ready to accept connections/)).child;
    return `redis://127.0.0.1:${port}`;
  }

  private launch(program: string, args: string[], ready: RegExp) {
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
    let printed = "";
    return new Promise<{ child: ChildProcess; match: RegExpMatchArray }>((resolve, reject) => {
      child.stderr.on("data", (text) => {
        this.log += text;
      });
      child.stdout.on("data", (text) => {
        printed += text;
        const match = printed.match(ready);
        if (match) resolve({ child, match });
      });
      child.on("error", reject);
      child.on("exit", () => reject(new Error(`${program} ended before it was ready:\n${printed}${this.log}`)));
    });
  }
}
