import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Member } from "../protocol";
import { useSession } from "../session";
import { Avatar } from "../ui/Avatar";
import { Button } from "../ui/Button";
import { counted } from "../words";
import "./People.css";

const NAMES_SHOWN = 8;
const QUEUE_SHOWN = 5;

/** Who plays, waits, edits and watches. */
export function People() {
  const { state, presence, me, hosting, seated, send } = useSession();
  const { seat, queue = [], queue_length: waiting = 0 } = state;
  const listed = presence.members ?? [];
  // In a crowd only some are listed, and then nobody is known to be absent.
  const here = ({ id }: Member) => listed.length < presence.count || listed.some((member) => member.id === id);
  const holding = (role: string) =>
    Object.entries(state.roles ?? {})
      .filter(([id, held]) => held.role === role && id !== seat?.id)
      .map(([id, { name }]) => ({ id, name }))
      .filter(here);
  const hosts = holding("host");
  const editors = holding("editor");
  const inLine = (id: string, part = queue) => part.some((member) => member.id === id);
  const later = waiting > queue.length ? (presence.queue_later ?? []) : [];
  const known = [...queue, ...later.filter(({ id }) => id !== seat?.id && !inLine(id))];
  const watchers = listed.filter(({ id }) => id !== seat?.id && !state.roles?.[id] && !inLine(id, known));
  const others =
    hosts.length + editors.length + waiting - (presence.away_in_queue ?? 0) + (seat && !presence.seat_away ? 1 : 0);
  const watching = listed.length < presence.count ? presence.count - others : watchers.length;
  const away = ({ id }: Member) => presence.queue_away?.includes(id);
  // Those who are here come first for the few rows, however many who are away stand before them.
  const first = [...known.filter((member) => !away(member)), ...known.filter(away)].slice(0, QUEUE_SHOWN);
  const line = known.filter((member) => first.includes(member));
  const giveSeat = (member: Member) => send({ type: "give_seat", member: member.id });

  return (
    <section class="card people" aria-label="People">
      <Part title="Playing">
        <li class="people-line">
          {seat ? <Person member={seat} /> : <span class="muted">The seat is free</span>}
          {seat && presence.seat_away && <span class="chip warn">away</span>}
          {hosting && seat && !seated && (
            <Button look="small" heldFor={seat.id} onClick={() => giveSeat(me)}>
              Take back
            </Button>
          )}
        </li>
        {seat && presence.seat_away && waiting > 0 && (
          <li class="muted small">The seat passes on once they have been away for 30 seconds.</li>
        )}
      </Part>
      {waiting > 0 && (
        <Part title="Waiting" count={waiting} shown={line.length}>
          {line.map((member, place) => (
            <li class="people-line" key={member.id}>
              <Person member={member} />
              {away(member) && <span class="chip warn">away</span>}
              {hosting && !away(member) && (
                <Button
                  look="small"
                  heldFor={place}
                  aria-label={`Hand over to ${member.name}`}
                  onClick={() => giveSeat(member)}
                >
                  Hand over
                </Button>
              )}
            </li>
          ))}
        </Part>
      )}
      {hosting && waiting > 0 && <ClearLine waiting={waiting} />}
      <Crowd title="Hosting" members={hosts} count={hosts.length} />
      <Crowd title="Editing" members={editors} count={editors.length} />
      <Crowd title="Watching" members={watchers} count={watching} />
    </section>
  );
}

function ClearLine({ waiting }: { waiting: number }) {
  const { send } = useSession();
  const [asked, setAsked] = useState(false);
  return (
    <div class="button-row">
      <Button look="ghost small" onClick={() => setAsked(!asked)}>
        {asked ? "Keep the line" : "Clear line"}
      </Button>
      {asked && (
        <Button look="danger small" heldFor="the question" onClick={() => send({ type: "clear_queue" })}>
          Clear {counted(waiting, "place")}
        </Button>
      )}
    </div>
  );
}

interface PartProps {
  title: string;
  count?: number;
  shown?: number;
  children: ComponentChildren;
}

function Part({ title, count = 0, shown = 0, children }: PartProps) {
  return (
    <div>
      <h2 class="eyebrow">
        {title} {count > 1 && <span class="people-count">{count}</span>}
      </h2>
      <ul class="plain-list people-list" aria-label={title}>
        {children}
        {count > shown && <li class="muted">and {count - shown} more</li>}
      </ul>
    </div>
  );
}

function Crowd({ title, members, count }: { title: string; members: Member[]; count: number }) {
  if (count <= 0) return null;
  const shown = members.slice(0, count > NAMES_SHOWN ? NAMES_SHOWN / 2 : NAMES_SHOWN);
  return (
    <Part title={title} count={count} shown={shown.length}>
      {shown.map((member) => (
        <li key={member.id}>
          <Person member={member} />
        </li>
      ))}
    </Part>
  );
}

function Person({ member }: { member: Member }) {
  const { me } = useSession();
  return (
    <span class="person">
      <Avatar member={member} />
      <bdi>{member.name}</bdi>
      {member.id === me.id && <span class="muted">(you)</span>}
    </span>
  );
}
