import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";
import { mergePatch } from "../../src/net/mergePatch";
import type { Ack, RoomRequest, RoomState, ServerMessage, You } from "../../src/protocol";

/** A member of a room who speaks the protocol, with no browser. */
export class Member {
  id = "";
  name = "";
  token = "";
  seq = 0;
  you: You = {};
  state = {} as RoomState;
  private readonly answers = new Map<string, ((answer: Ack | Error) => void)[]>();
  private readonly socket: WebSocket;
  /** Settles with the first snapshot, or the refusal. */
  readonly joined: Promise<unknown>;

  constructor(serverUrl: string, code: string, hello: object) {
    this.socket = new WebSocket(`${serverUrl.replace("http", "ws")}api/rooms/${code}/ws`);
    this.socket.on("open", () => this.socket.send(JSON.stringify({ type: "hello", v: 1, ...hello })));
    this.socket.on("message", (data) => this.receive(JSON.parse(data.toString())));
    // A killed server resets the socket, which is no fault of the test's.
    this.socket.on("error", () => {});
    this.joined = once(this.socket, "snapshot");
  }

  /** Resolves with the ack, and rejects with the refusal. Giving an id again makes it a resend. */
  request(request: RoomRequest, id: string = randomUUID()): Promise<Ack> {
    this.socket.send(JSON.stringify({ ...request, id }));
    return new Promise((resolve, reject) => {
      const settle = (answer: Ack | Error) => (answer instanceof Error ? reject(answer) : resolve(answer));
      this.answers.set(id, [...(this.answers.get(id) ?? []), settle]);
    });
  }

  async play(commands: Iterable<string>) {
    for (const text of commands) await this.request({ type: "command", text });
  }

  leave() {
    this.socket.terminate();
  }

  private receive(message: ServerMessage) {
    switch (message.type) {
      case "welcome":
        return Object.assign(this, message.member, { token: message.token });
      case "snapshot":
        Object.assign(this, { seq: message.seq, state: message.state });
        return this.socket.emit("snapshot");
      case "patch":
        return Object.assign(this, { seq: message.seq, state: mergePatch(this.state, message.diff) });
      case "you":
        return Object.assign(this, { you: message });
      case "ack":
        return this.answers.get(message.id)?.shift()?.(message);
      case "error": {
        const refusal = new Error(`${message.code}: ${message.message}`);
        return message.id ? this.answers.get(message.id)?.shift()?.(refusal) : this.socket.emit("error", refusal);
      }
    }
  }
}
