import { useEffect, useState } from "preact/hooks";
import { MiniBoard } from "../board";
import { motionAllowed } from "../board/motion";
import { roomPath } from "../net/routes";
import { markEntry } from "../net/storage";
import { NameDialog } from "../parts/NameDialog";
import { RuleList } from "../parts/RuleList";
import type { Member } from "../protocol";
import { useGame, useSession } from "../session";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { QrCode } from "../ui/QrCode";
import { copyLink, LocalOnlyWarning, RoomCode, useShareBase } from "../ui/share";
import { Boards } from "./Boards";
import { HowTo } from "./HowTo";
import { MAX_CONTESTANTS } from "./words";

/** Where friends gather before a match. */
export function Lobby() {
  const { state, hosting } = useSession();
  const game = useGame(state.game);
  return (
    <main class="match-lobby">
      <div>
        <Invitation />
        <Lineup />
      </div>
      <div>
        <section class="card" aria-label="How a match works">
          <h2>How a match works</h2>
          <HowTo />
        </section>
        <section class="card" aria-label="The board">
          <div class="match-board-now">
            <MiniBoard board={state} label="The board" />
            <div>
              <h2>{game?.title}</h2>
              <RuleList board={state} small />
            </div>
          </div>
          {state.secrets && (
            <p class="notice info">Nothing is hidden in a match: everyone will see this whole board.</p>
          )}
          {hosting && <Boards />}
        </section>
      </div>
    </main>
  );
}

function Invitation() {
  const { code } = useSession();
  const base = useShareBase();
  const url = base && base.url + roomPath(code);
  return (
    <section class="card match-invitation" aria-label="How to join">
      {url && !base.localOnly && <QrCode url={url} />}
      <div>
        <h2 class="eyebrow">Friends join with</h2>
        <RoomCode code={code} />
        {url && (
          <Button look="small" icon="link" onClick={() => copyLink(url)}>
            Copy the link
          </Button>
        )}
      </div>
      {base?.localOnly && <LocalOnlyWarning />}
    </section>
  );
}

/** On a phone they are two screens down. */
function showBoards() {
  const first = document.querySelector<HTMLElement>(".match-boards button");
  first?.focus({ preventScroll: true });
  first?.scrollIntoView({ block: "center", behavior: motionAllowed() ? "smooth" : "auto" });
}

/** Who is here. The host ticks those who play, and starts. */
function Lineup() {
  const { state, presence, me, hosting, send } = useSession();
  const [ticks, setTicks] = useState<Record<string, boolean>>(history.state?.ticks ?? {});
  // The tab's history entry keeps them through a reload.
  useEffect(() => markEntry({ ticks }), [ticks]);
  const [naming, setNaming] = useState(false);
  const here = [me, ...(presence.members ?? []).filter(({ id }) => id !== me.id)];
  const plays = (member: Member) => here.length === 1 || (ticks[member.id] ?? here.indexOf(member) < MAX_CONTESTANTS);
  const members = here.filter(plays).map(({ id }) => id);
  // Just after a reload the page has yet to hear who is here, and must not take the host for alone.
  const unfit =
    (presence.count === 0 && "One moment: the page is finding out who is here.") ||
    (members.length === 0 && "Tick at least one player.") ||
    (members.length > MAX_CONTESTANTS && `At most ${MAX_CONTESTANTS} can play. The rest watch.`);

  return (
    <section class="card" aria-label="Players">
      <div class="card-head">
        <h2>Players</h2>
        {state.settings.names === "free" && (
          <Button look="ghost small" icon="edit" onClick={() => setNaming(true)}>
            Change your name
          </Button>
        )}
      </div>
      <ul class="match-lineup plain-list">
        {here.map((member) => (
          <li key={member.id}>
            {hosting && here.length > 1 && (
              <input
                type="checkbox"
                aria-label={`${member.name} plays`}
                checked={plays(member)}
                onChange={(event) => setTicks({ ...ticks, [member.id]: event.currentTarget.checked })}
              />
            )}
            <Avatar member={member} />
            <bdi>{member.name}</bdi>
            {member.id === me.id && <span class="muted">(you)</span>}
          </li>
        ))}
      </ul>
      {!hosting ? (
        <p class="notice info centred">The host starts the match when everyone is here.</p>
      ) : members.length === 1 && !unfit ? (
        <>
          <p class="muted small">Wait for friends, or run now while the computer builds.</p>
          <div class="button-row">
            {(["easy", "hard"] as const).map((computer) => (
              <Button
                key={computer}
                look={computer === "easy" ? "primary large" : "large"}
                icon="play"
                aria-label={`Play the computer: ${computer}`}
                onClick={() => send({ type: "match_start", members, computer })}
              >
                {computer === "easy" ? "Easy" : "Hard"}
              </Button>
            ))}
          </div>
        </>
      ) : (
        <Button
          look="primary large"
          icon="play"
          unavailable={unfit}
          onClick={() => send({ type: "match_start", members })}
        >
          Start the match
        </Button>
      )}
      {hosting && (
        <Button look="ghost small match-to-boards" icon="down" onClick={showBoards}>
          Choose the board
        </Button>
      )}
      {naming && <NameDialog onClose={() => setNaming(false)} />}
    </section>
  );
}
