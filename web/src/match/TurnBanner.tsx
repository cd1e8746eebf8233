import { Countdown } from "../poll/Countdown";
import type { Match, RoundResult } from "../protocol/match";
import { Avatar } from "../ui/Avatar";
import { counted } from "../words";
import { COMPUTER, contestant, isolated } from "./words";

/** How a round ended, after the runner's name or "You". */
const ENDINGS: Record<RoundResult["outcome"], string> = {
  won: "made it!",
  lost: "did not make it",
  trapped: "had no way left",
  wandered: "ran out of moves",
  forfeited: "ran out of time",
};

/** The headline reads on from the name of whoever has the turn, or had the round. One's own stands alone. */
function wordsFor(match: Match, me: string | undefined): [headline: string, detail: string] {
  const { phase, turn, runner, builder, moves_left: left = 0 } = match;
  const name = (id?: string) => (id === me ? "You" : isolated(contestant(match, id).name));
  if (phase === "run") {
    const next = builder === me ? "you build" : builder === COMPUTER.id ? "an obstacle" : `${name(builder)} builds`;
    const detail = builder ? `${counted(left, "move")}, then ${next}` : "No edits left: a clear run";
    return [turn === me ? "Your turn: run!" : " runs", detail];
  }
  if (phase === "build") {
    if (turn === me) return ["Your turn: build!", `Make ${name(runner)} go the long way`];
    return [" builds", runner === me ? "Wait for it…" : `${name(runner)} waits`];
  }
  const next = match.contestants[match.round]?.id;
  const last = match.computer ? "Now for the stars" : "That was the last round";
  const detail = !next ? last : next === me ? "You run next" : `${name(next)} runs next`;
  return [`${runner === me ? "You" : ""} ${ENDINGS[match.results.at(-1)?.outcome ?? "lost"]}`, detail];
}

interface Props {
  match: Match;
  /** Absent on a screen that is nobody's. */
  me?: string;
  /** It says so in place of the clock, which would be long past. */
  replayed?: boolean;
}

/** Whose turn it is. Running is green and building orange, and one's own turn fills the banner. */
export function TurnBanner({ match, me, replayed }: Props) {
  const { phase, turn, deadline, seconds } = match;
  const [headline, detail] = wordsFor(match, me);
  const who = contestant(match, turn ?? match.runner);
  return (
    <section class="match-turn" aria-label="Turn" data-phase={phase} data-loud={!!turn && (turn === me || !me)}>
      <Avatar member={who} />
      <div>
        <h2 aria-live="polite">
          {who.id !== me && <bdi>{who.name}</bdi>}
          {headline}
        </h2>
        <p>{detail}</p>
      </div>
      {replayed ? (
        <span class="chip">Replay</span>
      ) : (
        !!deadline && !!seconds && <Countdown deadline={deadline} seconds={seconds} />
      )}
    </section>
  );
}
