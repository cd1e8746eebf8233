import type { ComponentChildren } from "preact";
import { directionOf } from "../games/moves";
import type { Poll, Tally } from "../protocol/poll";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";
import { cellOf, labelOf, letterOf, ranked, totalOf, winnerOf } from "../words/poll";
import { Agreement, PictureView } from "./PictureView";

export interface Voter {
  /** This member's choice. A projector has none to show, and takes no votes. */
  vote?: string;
  /** Whether the vote was marked right, where that is on record. Otherwise the poll's answer says. */
  right?: boolean;
  /** The vote does not count. */
  practice?: boolean;
  onVote?: (choice: string) => void;
  /** The choices take no press for the moment. */
  held?: boolean;
}

interface Props extends Voter {
  poll: Poll;
  game: string;
}

const CELLS_LISTED = 3;
const MOVES_IN_A_ROW = 4;
const MOVES_IN_A_SQUARE = 9;

/** The choices that are listed. Cells are chosen on the board, so only the answer and the favourites are. */
function listed({ poll, vote, onVote }: Props): string[] {
  if (poll.kind === "move" && !poll.open) {
    // A program's moves on cells are too many to list, so in a result only the favourites and the member's own are.
    const others = ranked(poll.tally).filter((move) => !poll.choices.includes(move));
    return [...new Set([...others.slice(0, CELLS_LISTED), ...poll.choices, ...(vote ? [vote] : [])])];
  }
  if (poll.kind !== "where") return poll.choices;
  if (poll.open) return onVote ? poll.choices.filter((choice) => !cellOf(choice)) : [];
  const popular = [...ranked(poll.tally), ...ranked(poll.first_tally)];
  const shown = [...new Set([poll.answer ?? "", ...popular])].slice(0, CELLS_LISTED);
  return vote && !shown.includes(vote) ? [...shown, vote] : shown;
}

/** A poll's choices, which turn into its bar chart in place when it closes. */
export function PollChoices(props: Props) {
  const { poll, vote, onVote, held } = props;
  const choices = listed(props);
  if (choices.length === 0) return null;
  return (
    <ul
      class="plain-list poll-choices"
      data-many={poll.kind === "move" && choices.length > MOVES_IN_A_ROW}
      data-dense={choices.length > MOVES_IN_A_SQUARE}
    >
      {choices.map((choice) => (
        <li key={choice}>
          {!poll.open ? (
            <Result {...props} choice={choice} />
          ) : onVote ? (
            <button
              type="button"
              class="poll-choice"
              aria-pressed={choice === vote}
              aria-disabled={held || undefined}
              onClick={() => held || onVote(choice)}
            >
              <Face {...props} choice={choice} />
            </button>
          ) : (
            <div class="poll-choice">
              <Face {...props} choice={choice} />
            </div>
          )}
          {!poll.open && <Prose html={poll.reasons_html?.[choice]} />}
        </li>
      ))}
    </ul>
  );
}

function Face({ poll, game, choice, children }: Props & { choice: string; children?: ComponentChildren }) {
  const picture = poll.pictures?.[choice];
  const right = !poll.open && choice === poll.answer;
  const unlisted = !poll.choices.includes(choice) && "target";
  const icon = poll.kind === "move" ? (directionOf(game, choice) ?? unlisted) : right && "check";
  const sign = poll.kind === "where" ? <Icon name={cellOf(choice) ? "target" : "close"} /> : letterOf(poll, choice);
  const words = (
    <>
      <span class="poll-mark" aria-hidden="true">
        {icon ? <Icon name={icon} /> : sign}
      </span>
      {picture && (
        <span class="poll-label" aria-hidden="true">
          {choice !== "refused" ? picture.caption : picture.cells ? "No change" : "Refused"}
        </span>
      )}
      {poll.labels_html ? (
        <Prose html={poll.labels_html[choice]} />
      ) : (
        <span class={picture ? "visually-hidden" : "poll-label"}>{labelOf(poll, choice, game)}</span>
      )}
      {children}
    </>
  );
  if (!picture) return words;
  // Columns are numbered only where the command speaks of them, since the numbers take space from the picture.
  // A program's pictures are cut at the sides too, so they always need them.
  const numbered = !!picture.cells || /\d \d/.test(poll.command ?? "");
  return (
    <>
      <span class="poll-strip">{words}</span>
      <PictureView
        game={game}
        picture={picture}
        numbered={numbered}
        marks={<Agreement pictures={Object.values(poll.pictures ?? {})} />}
      />
    </>
  );
}

function Result(props: Props & { choice: string }) {
  const { poll, choice, vote } = props;
  const { tally, first_tally: first } = poll;
  const votes = tally?.[choice] ?? 0;
  const right = choice === winnerOf(poll);
  const share = (of?: Tally) => ({ "--share": (of?.[choice] ?? 0) / Math.max(1, totalOf(of)) });
  return (
    <div class={right ? "poll-choice poll-result right" : "poll-choice poll-result"}>
      <span class="poll-bar" style={share(tally)} />
      {first && <span class="poll-bar first" style={share(first)} />}
      <Face {...props}>
        {right && <span class="visually-hidden">{poll.kind === "move" ? "(played)" : "(the right answer)"}</span>}
        {choice === vote && <span class="poll-mine">You</span>}
        {first && (
          <span class="poll-first">
            {first[choice] ?? 0} <span aria-hidden="true">→</span>
            <span class="visually-hidden">at first, then</span>
          </span>
        )}
        {tally && <strong class="poll-count">{votes}</strong>}
        {tally && <span class="visually-hidden">{votes === 1 ? "vote" : "votes"}</span>}
      </Face>
    </div>
  );
}
