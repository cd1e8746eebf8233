import type { ComponentChildren } from "preact";
import { Stage } from "../parts/Stage";
import type { PlayedGame } from "../protocol";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { sentences } from "../words";
import { GamePicker } from "./GamePicker";
import type { Frame } from "./history";
import type { Timeline } from "./useTimeline";
import "./TimelineCard.css";

const ROWS = 7;

const clock = new Intl.DateTimeFormat(undefined, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

function caption({ seq, events, at }: Frame): string {
  if (at) return sentences(events) || "Something changed.";
  return seq === 0 ? "The room opened." : "The history starts here.";
}

/** The board at the playhead, marked so that nobody takes it for the live one. */
export function PastStage({ timeline, news }: { timeline: Timeline; news?: string }) {
  const { frame, events, behind, problem } = timeline;
  if (!frame) {
    return (
      <section class="stage past-missing" aria-label="Game">
        <p class="muted centred">{problem ?? "Fetching the history…"}</p>
      </section>
    );
  }
  const badge = (
    <span class="chip warn">
      <Icon name="history" /> {behind && problem ? `Still showing step ${frame.seq}` : "Replay"}
      {news && ` · ${news}`}
    </span>
  );
  return <Stage board={frame.state} events={events} badge={badge} />;
}

/** The slider, its buttons and who did what around the playhead. */
export function TimelineCard({
  timeline,
  games,
  children,
}: {
  timeline: Timeline;
  games?: PlayedGame[];
  children: ComponentChildren;
}) {
  const { history, head, position, frame, problem, playing, seek, step } = timeline;
  const centre = frame?.seq ?? position;
  const top = Math.max(history.first, Math.min(centre - Math.floor(ROWS / 2), history.head - ROWS + 1));
  const nearby = Array.from({ length: ROWS }, (_, row) => history.peek(top + row) ?? []).flat();
  const atStart = position <= history.first;
  const atEnd = position >= head;

  return (
    <section class="card timeline" aria-label="Timeline">
      <div class="card-head">
        <h2>Timeline</h2>
        <span class="muted small">
          Step {position} of {head}
        </span>
      </div>
      <GamePicker games={games} began={frame?.state.began ?? 0} onPick={({ began }) => seek(began)} />
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={frame ? `Step ${frame.seq}. ${caption(frame)}` : undefined}
        min={history.first}
        max={head}
        value={position}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      {problem && (
        <p class="notice warn" role="alert">
          Step {position} has not arrived, and this page keeps asking for it. {problem}
        </p>
      )}
      {history.first > 0 && frame?.state.lesson && (
        <p class="muted small">In a lesson, earlier steps are kept back while they could give away an answer.</p>
      )}
      <div class="timeline-buttons">
        <Button icon="first" label="First step" unavailable={atStart} onClick={() => seek(history.first)} />
        <Button icon="back" label="Step back" repeats unavailable={atStart} onClick={() => step(-1)} />
        <Button
          look="primary"
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play the replay"}
          unavailable={atStart && atEnd}
          onClick={timeline.togglePlaying}
        />
        <Button icon="next" label="Step forward" repeats unavailable={atEnd} onClick={() => step(1)} />
        <Button icon="last" label="Last step" unavailable={atEnd} onClick={() => seek(head)} />
      </div>
      <p class="visually-hidden" role="status">
        {frame && caption(frame)}
      </p>
      <div class="timeline-actions">{children}</div>
      <ol class="plain-list timeline-steps">
        {nearby.map((row) => (
          <li key={row.seq}>
            <button type="button" aria-current={row.seq === centre ? "step" : undefined} onClick={() => seek(row.seq)}>
              <span class="timeline-seq">{row.seq}</span>
              <span class="timeline-caption">{caption(row)}</span>
              {row.at && <span class="muted">{clock.format(row.at)}</span>}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
