// A match's clocks do not wait for a camera. So bots play a round on a real server, and a page is then shown
// the states that they were sent, one at a time.
import type { Page } from "@playwright/test";
import type { Cell, Member as Person, RoomState } from "../src/protocol";
import type { Aim } from "../src/protocol/match";
import { expect, gridroom, type Server } from "../tests/support";
import type { Member } from "../tests/support/member";

export interface Moment {
  state: RoomState;
  /** The edit that the builder went on to make, and what the referee said of it. */
  edit?: Cell & { text: string; aim?: Aim };
}

/** The wall, or in Frogger the bug, that would score most just now. */
async function bestEdit(builder: Member): Promise<Moment["edit"]> {
  const { game, rows } = builder.state;
  const edits = Object.entries(rows).flatMap(([row, glyphs]) =>
    [...glyphs].flatMap((glyph, col) => {
      const text = game === "frogger" ? `b ${row} ${col}` : `put ${row} ${col} #`;
      return " .L".includes(glyph) ? { row: Number(row), col, text } : [];
    }),
  );
  const aimed = await Promise.all(
    edits.map((edit) =>
      builder.request({ type: "match_aim", text: edit.text }).then(
        ({ aim }) => [{ ...edit, aim }],
        () => [],
      ),
    ),
  );
  return aimed.flat().sort((a, b) => (b.aim?.points ?? 0) - (a.aim?.points ?? 0))[0];
}

/** Starts a match and plays its first round. The server must have no limit on requests. */
export async function playRound(server: Server, code: string, runner: Member, builders: Member[]) {
  await runner.request({ type: "match_start", members: [runner, ...builders].map(({ id }) => id) });
  const moments: Moment[] = [];
  for (let { state } = runner; state.match?.phase !== "between"; { state } = runner) {
    const builder = builders.find(({ id }) => id === state.match?.turn);
    const edit = builder && (await bestEdit(builder));
    moments.push({ state, edit });
    if (builder) {
      const { seq } = await builder.request(edit ? { type: "command", text: edit.text } : { type: "match_pass" });
      await expect.poll(() => runner.seq).toBe(seq);
    } else {
      const position = await (await fetch(`${server.url}api/rooms/${code}/export?format=level`)).text();
      const moves = gridroom(["solve", state.game, "--level", "-"], position).trim();
      await runner.play(moves.slice(0, state.match?.moves_left));
    }
  }
  return [...moments, { state: runner.state }];
}

/** Loads a room's page as one contestant had it at a moment. */
export async function show(page: Page, url: string, { id, name }: Person, { state, edit }: Moment) {
  const { deadline = 0, seconds = 0, contestants = [] } = state.match ?? {};
  await page.routeWebSocket(/\/ws$/, (socket) => {
    const send = (message: object) => socket.send(JSON.stringify(message));
    socket.onMessage((text) => {
      const request = JSON.parse(text.toString());
      if (request.type !== "hello") return send({ type: "ack", id: request.id, seq: 1, aim: edit?.aim });
      send({ type: "welcome", v: 1, member: { id, name }, token: "", now: deadline - seconds * 1000 });
      send({ type: "snapshot", seq: 1, state });
      send({ type: "presence", count: contestants.length, members: contestants });
    });
  });
  await page.goto(url);
}
