import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

type Fault = "down" | "loses requests" | "loses answers" | "drops upgrades" | "holds upgrades";

/** The network between one device and the server, which a test can make fail. */
export class Link {
  port = 0;
  /** Each way. */
  delayMs = 0;
  private fault?: Fault;
  private readonly sockets = new Set<Socket>();
  private readonly held: Socket[] = [];
  private readonly listener = createServer((device) => this.carry(device));

  constructor(private readonly serverPort: number) {}

  async open() {
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    this.port = (this.listener.address() as AddressInfo).port;
  }

  /** The same page, reached through this link. */
  to(url: string) {
    return url.replace(`:${this.serverPort}/`, `:${this.port}/`);
  }

  fail(fault: Fault) {
    this.fault = fault;
    if (fault === "down") this.cut();
  }

  /** Ends the fault, and with it the connections that suffered it. */
  repair() {
    this.fault = undefined;
    this.cut();
  }

  /** Ends a fault of upgrades, and leaves the other connections as they are. */
  allowUpgrades() {
    this.fault = undefined;
    for (const socket of this.held) socket.destroy();
  }

  close() {
    this.cut();
    this.listener.close();
  }

  private cut() {
    for (const socket of this.sockets) socket.destroy();
  }

  private carry(device: Socket) {
    const server = connect(this.serverPort, "127.0.0.1");
    for (const socket of [device, server]) {
      this.sockets.add(socket);
      socket.on("error", () => {});
      socket.on("close", () => {
        this.sockets.delete(socket);
        device.end();
        server.end();
      });
    }
    const later = (pass: (data: Buffer) => unknown) => (data: Buffer) =>
      this.delayMs ? setTimeout(pass, this.delayMs, data) : pass(data);
    device.on(
      "data",
      later((data) => {
        const text = data.toString("latin1");
        const upgrade = /^upgrade: websocket\r\n/im;
        if (this.fault === "holds upgrades" && upgrade.test(text)) return void this.held.push(device);
        if (this.fault === "down") device.destroy();
        else if (this.fault === "drops upgrades") server.write(text.replace(upgrade, ""), "latin1");
        else if (this.fault !== "loses requests") server.write(data);
      }),
    );
    server.on(
      "data",
      later((data) => this.fault !== "loses answers" && device.write(data)),
    );
  }
}
