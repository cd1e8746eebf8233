// The benchmark's Colyseus peer: a room whose state is the player's place and
// the turn, patched on every move. It checks no rules and stores nothing.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Room, Server } from "@colyseus/core";
import { Schema, type } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

// The generator reads this layout: uint32 fields, of which turns is the first.
class Position extends Schema {
  @type("uint32") turns = 0;
  @type("uint32") col = 1;
}

class Game extends Room<Position> {
  override onCreate(): void {
    this.state = new Position();
    // No 50 ms timer, which would add its wait to every move.
    this.patchRate = 0;
    this.onMessage("a", () => this.step(-1));
    this.onMessage("d", () => this.step(1));
  }

  private step(columns: number): void {
    this.state.turns += 1;
    this.state.col += columns;
    this.broadcastPatch();
  }
}

const http = createServer();
// Pings as rare as centrifuge's; the default of 3 s would count against Colyseus.
const transport = new WebSocketTransport({ server: http, pingInterval: 25_000 });
const server = new Server({ transport, greet: false });
server.define("game", Game);
await server.listen(0, "127.0.0.1");
console.log(`colyseus is serving on http://127.0.0.1:${(http.address() as AddressInfo).port}`);
