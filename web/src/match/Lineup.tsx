import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { NameDialog } from "../parts/NameDialog";
import type { Member } from "../protocol";
import type { Skill } from "../protocol/match";
import { type Session, useSession } from "../session";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { capitalized } from "../words";
import { coloured, MAX_CONTESTANTS } from "./words";

interface Candidate extends Member {
  plays: boolean;
  away: boolean;
}

/**
 * Who could play, in running order. Those of the last match come first, even if they are away for a moment, and its
 * first runner last. Anyone whom the host has not ticked or unticked plays if there is space.
 */
export function candidatesIn({ state: { match, lineup, roles }, presence }: Session, me?: Member): Candidate[] {
  const listed = presence.members ?? [];
  const here = !me || listed.some(({ id }) => id === me.id) ? listed : [me, ...listed];
  const hosts = here.filter(({ id }) => roles?.[id]?.role === "host");
  // Someone who was removed is in no lineup.
  const [first, ...others] = (match ? coloured(match) : []).filter(({ id }) => !lineup || id in lineup.plays);
  const all = [...others, ...(first ? [first] : []), ...hosts, ...here].filter(
    ({ id }, place, everyone) => everyone.findIndex((other) => other.id === id) === place,
  );
  let space = MAX_CONTESTANTS - all.filter(({ id }) => lineup?.plays[id]).length;
  const everyoneIsListed = presence.count > 0 && presence.count <= listed.length;
  return all.map((member) => ({
    ...member,
    plays: all.length === 1 || (lineup?.plays[member.id] ?? space-- > 0),
    away: everyoneIsListed && !here.some(({ id }) => id === member.id),
  }));
}

/** Who plays the next match, as everyone sees it in a lobby or at a podium. The host ticks them, and starts. */
export function Lineup({ children }: { children?: ComponentChildren }) {
  const session = useSession();
  const { state, presence, me, hosting, send } = session;
  const [naming, setNaming] = useState(false);
  const candidates = candidatesIn(session, me);

  return (
    <section class="card" aria-label="Players">
      <div class="card-head">
        <h2>{state.match ? "Next match" : "Players"}</h2>
        {state.settings.names === "free" && (
          <Button look="ghost small" icon="edit" onClick={() => setNaming(true)}>
            Change your name
          </Button>
        )}
      </div>
      <ul class="match-lineup plain-list">
        {candidates.map(({ plays, away, ...member }) => (
          <li key={member.id} data-plays={plays}>
            {hosting && candidates.length > 1 && (
              <input
                type="checkbox"
                aria-label={`${member.name} plays`}
                checked={plays}
                onChange={() => send({ type: "match_lineup", plays: { [member.id]: !plays } })}
              />
            )}
            <Avatar member={member} />
            <bdi>{member.name}</bdi>
            <span class="muted">
              {[member.id === me.id && "(you)", away && "(away)", !plays && !hosting && "watches"]
                .filter(Boolean)
                .join(" ")}
            </span>
          </li>
        ))}
      </ul>
      {hosting ? (
        <Start members={candidates.filter(({ plays }) => plays).map(({ id }) => id)} />
      ) : presence.hosts_away ? (
        <p class="notice warn centred">The host is away, and only a host can start a match.</p>
      ) : (
        <p class="notice info centred">
          The host starts the {state.match ? "rematch" : "match when everyone is here"}.
        </p>
      )}
      {children}
      {naming && <NameDialog onClose={() => setNaming(false)} />}
    </section>
  );
}

function Start({ members }: { members: string[] }) {
  const { state, presence, send } = useSession();
  const { match, lineup } = state;
  const start = (computer?: Skill) => send({ type: "match_start", members, computer, fresh: !lineup?.same_board });
  // Just after a reload the page has yet to hear who is here, and must not take the host for alone.
  const unfit =
    (presence.count === 0 && "One moment: the page is finding out who is here.") ||
    (members.length === 0 && "Tick at least one player.") ||
    (members.length > MAX_CONTESTANTS && `At most ${MAX_CONTESTANTS} can play. The rest watch.`);

  if (members.length !== 1 || unfit) {
    return (
      <Button
        look="primary large"
        icon={match ? "restart" : "play"}
        heldFor={match?.id}
        unavailable={unfit}
        onClick={() => start()}
      >
        {match ? "Rematch" : "Start the match"}
      </Button>
    );
  }
  return (
    <>
      <p class="muted small">Wait for friends, or run with no clock while the computer builds.</p>
      <div class="button-row">
        {(["easy", "hard"] as const).map((skill) => (
          <Button
            key={skill}
            look={skill === (match?.computer ?? "easy") ? "primary large" : "large"}
            icon="play"
            aria-label={`Play the computer: ${skill}`}
            heldFor={match?.id}
            onClick={() => start(skill)}
          >
            {capitalized(skill)}
          </Button>
        ))}
      </div>
    </>
  );
}
