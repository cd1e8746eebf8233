import type { ComponentChildren, ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { JoinCard } from "../parts/JoinCard";
import { Stage } from "../parts/Stage";
import type { Match } from "../protocol/match";
import { useSession } from "../session";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { HowTo } from "./HowTo";
import { candidatesIn } from "./Lineup";
import { MatchStage } from "./MatchStage";
import { Podium } from "./Podium";
import { ReplayControls } from "./ReplayControls";
import { RoundSummary } from "./RoundSummary";
import { Scores } from "./Scores";
import { SoundButton } from "./SoundButton";
import { TurnBanner } from "./TurnBanner";
import { useReplay } from "./useReplay";

/** A lobby, a match, a podium or a replay for the whole hall. `head` is the projector's own title row. */
export function MatchProjector({ head }: { head: ComponentChildren }) {
  const { state, status, events, pointer } = useSession();
  const { match } = state;
  const [replayed, replay] = useState<number>();
  const stage = { board: state, status, events, pointer };

  if (!match)
    return <Screen head={head} show={<Gathering stage={<Stage {...stage} />} />} side={<JoinCard compact={false} />} />;
  if (replayed === match.id) return <Replaying head={head} match={match} onDone={() => replay(undefined)} />;
  if (match.status === "over") {
    const side = (
      <>
        <JoinCard compact={false} />
        <Button icon="history" onClick={() => replay(match.id)}>
          Replay
        </Button>
      </>
    );
    return <Screen head={head} show={<Podium match={match} />} side={side} />;
  }
  const side = (
    <>
      <Scores match={match} />
      {match.phase === "between" ? <RoundSummary match={match} /> : <JoinCard compact />}
    </>
  );
  return <Screen head={head} show={<Show match={match} {...stage} />} side={side} />;
}

function Screen({ head, show, side }: Record<"head" | "show" | "side", ComponentChildren>) {
  return (
    <main class="projector match-projector">
      {show}
      <div class="projector-side">
        <div class="match-head">
          {head}
          <SoundButton projector />
        </div>
        {side}
      </div>
    </main>
  );
}

function Show({ replayed, ...stage }: ComponentProps<typeof MatchStage> & { replayed?: boolean }) {
  return (
    <div class="match-show">
      <TurnBanner match={stage.match} replayed={replayed} />
      <MatchStage {...stage} />
    </div>
  );
}

function Replaying({ head, match, onDone }: { head: ComponentChildren; match: Match; onDone: () => void }) {
  const replay = useReplay(match, onDone);
  const { frame, playing } = replay;
  const shown = frame?.state.match;
  const show =
    frame && shown ? (
      <Show match={shown} board={frame.state} events={playing ? frame.events : undefined} replayed />
    ) : (
      <p class="muted centred">Fetching the match…</p>
    );
  const side = (
    <>
      <Scores match={shown ?? match} />
      <div class="match-remote">
        <ReplayControls match={match} replay={replay} onDone={onDone} />
      </div>
    </>
  );
  return <Screen head={head} show={show} side={side} />;
}

function Gathering({ stage }: { stage: ComponentChildren }) {
  const session = useSession();
  const { presence } = session;
  const shown = candidatesIn(session).filter(({ plays }) => plays);
  return (
    <div class="match-gathering">
      <h2>A match is about to start</h2>
      <HowTo />
      {stage}
      <ul class="match-lineup plain-list" aria-label="Players">
        {shown.map((member) => (
          <li key={member.id}>
            <Avatar member={member} />
            <bdi>{member.name}</bdi>
          </li>
        ))}
        {presence.count > shown.length && <li class="muted">and {presence.count - shown.length} watching</li>}
      </ul>
    </div>
  );
}
