import type { ComponentChildren } from "preact";
import { JoinCard } from "../parts/JoinCard";
import { Stage } from "../parts/Stage";
import { useSession } from "../session";
import { Avatar } from "../ui/Avatar";
import { HowTo } from "./HowTo";
import { MatchStage } from "./MatchStage";
import { Podium } from "./Podium";
import { RoundSummary } from "./RoundSummary";
import { Scores } from "./Scores";
import { SoundButton } from "./SoundButton";
import { TurnBanner } from "./TurnBanner";
import { MAX_CONTESTANTS } from "./words";

/** A lobby, a match or a podium for the whole hall. `head` is the projector's own title row. */
export function MatchProjector({ head }: { head: ComponentChildren }) {
  const { state, status, events, pointer } = useSession();
  const { match } = state;
  const playing = match?.status === "playing";
  const stage = { board: state, status, events, pointer };

  return (
    <main class="projector match-projector">
      {!match ? (
        <Gathering stage={<Stage {...stage} />} />
      ) : playing ? (
        <div class="match-show">
          <TurnBanner match={match} />
          <MatchStage match={match} {...stage} />
        </div>
      ) : (
        <Podium match={match} />
      )}
      <div class="projector-side">
        <div class="match-head">
          {head}
          <SoundButton projector />
        </div>
        {playing && <Scores match={match} />}
        {match?.phase === "between" ? <RoundSummary match={match} /> : <JoinCard compact={playing} />}
      </div>
    </main>
  );
}

function Gathering({ stage }: { stage: ComponentChildren }) {
  const { presence } = useSession();
  const shown = (presence.members ?? []).slice(0, MAX_CONTESTANTS);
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
        {presence.count > shown.length && <li class="muted">and {presence.count - shown.length} more</li>}
      </ul>
    </div>
  );
}
