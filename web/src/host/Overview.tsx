import { useState } from "preact/hooks";
import { boardAspect, MiniBoard } from "../board";
import type { Group } from "../net/liveRoom";
import { Frozen } from "../parts/Stage";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { counted } from "../words";
import "./Overview.css";

const PAGE = 48;

const STANDINGS = {
  playing: { label: "Playing", tone: "info" },
  won: { label: "Won", tone: "good" },
  stuck: { label: "Stuck", tone: "warn" },
  lost: { label: "Lost", tone: "bad" },
  ended: { label: "Ended", tone: "" },
};

type Standing = keyof typeof STANDINGS;

function standingOf({ board, won, idle }: Group): Standing {
  if (won) return "won";
  if (board.ended) return "ended";
  return board.status === "playing" && idle ? "stuck" : board.status;
}

const namesOf = (group: Group) => group.members?.map((member) => member.name).join(", ") ?? "";

/** Every group's board, live, in place of the room's own. */
export function Overview({ onVisit }: { onVisit: (code: string) => void }) {
  const { state, overview, status, send } = useSession();
  const [filter, setFilter] = useState<Standing | "all">("all");
  const [query, setQuery] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const known = overview && overview.breakout === state.breakout?.id ? [...overview.groups.values()] : [];
  const groups = known.sort((a, b) => a.group - b.group);
  const among = (standing: Standing | "all") =>
    groups.filter((group) => standing === "all" || standingOf(group) === standing);
  const matching = among(filter).filter((group) =>
    `group ${group.group} ${namesOf(group)}`.toLowerCase().includes(query.trim().toLowerCase()),
  );
  const usual = ["all", "playing", "won", "stuck", "lost"] as const;
  // Only a lecturer's own program can end without a win or a loss.
  const filters = (filter === "ended" || among("ended").length > 0 ? [...usual, "ended" as const] : usual).map(
    (standing): [Standing | "all", string] => [
      standing,
      `${standing === "all" ? "All" : STANDINGS[standing].label} ${among(standing).length}`,
    ],
  );

  return (
    <section
      class="overview"
      aria-label="Breakout groups"
      data-frozen={status !== "live"}
      tabIndex={-1}
      data-focus-home
    >
      <div class="overview-head">
        <h2>{counted(state.breakout?.groups ?? 0, "group")} at work</h2>
        <Button look="primary" icon="users" onClick={() => send({ type: "breakout_close" })}>
          Call everyone back
        </Button>
      </div>
      <div class="overview-filters">
        <Choices legend="Show" value={filter} choices={filters} onChange={setFilter} />
        <label class="field">
          Find a student
          <input class="input" type="search" value={query} onInput={(event) => setQuery(event.currentTarget.value)} />
        </label>
      </div>
      <ul class="plain-list overview-groups">
        {matching.slice(0, limit).map((group) => (
          <GroupCard key={group.code} group={group} onVisit={() => onVisit(group.code)} />
        ))}
      </ul>
      {matching.length === 0 && <p class="muted centred">No groups to show.</p>}
      {matching.length > limit && (
        <Button onClick={() => setLimit(limit + PAGE)}>Show more ({matching.length - limit} left)</Button>
      )}
      <Frozen status={status} />
    </section>
  );
}

function GroupCard({ group, onVisit }: { group: Group; onVisit: () => void }) {
  const { state, send } = useSession();
  const { label, tone } = STANDINGS[standingOf(group)];
  const name = `Group ${group.group}`;
  const lit = state.breakout?.spotlight === group.code;

  return (
    <li class={`group ${tone}`} aria-label={name} data-lit={lit} style={{ "--aspect": boardAspect(group.board) }}>
      <div class="group-head">
        <h3>{name}</h3>
        <span class="chip">{label}</span>
      </div>
      {group.rows_omitted ? (
        <p class="muted small centred">This group's map is too large to show here. Visit to see it.</p>
      ) : (
        <MiniBoard board={group.board} />
      )}
      <p class="group-names" title={namesOf(group)}>
        <span class="muted">
          {counted(Number(group.board.stats.turns), "move")}
          {group.won && group.board.status !== "won" && " into another game"}
        </span>
        {group.members?.map((member) => (
          <bdi key={member.id}>{member.name}</bdi>
        ))}
      </p>
      <div class="button-row">
        <Button look="small" aria-label={`Visit ${name}`} onClick={onVisit}>
          Visit
        </Button>
        <Button
          look="small"
          icon="screen"
          label={`Put ${name} on the projector`}
          aria-pressed={lit}
          onClick={() => send({ type: "spotlight", code: lit ? undefined : group.code })}
        />
      </div>
    </li>
  );
}
