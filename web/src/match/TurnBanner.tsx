import { Countdown } from "../poll/Countdown";
import type { Match, RoundResult } from "../protocol/match";
import { Avatar } from "../ui/Avatar";
import { counted } from "../words";
import { useHurry } from "./useHurry";
import { builds, contestant, isolated, lateBuilders } from "./words";

/** How a round ended, after the runner's name or "You". */
const ENDINGS: Record<RoundResult["outcome"], string> = {
  won: "made it!",
  lost: "did not make it",
  trapped: "had no way left",
  wandered: "ran out of moves",
  forfeited: "ran out of time",
};

interface Words {
  /** Whose name the headline reads on from. One's own stands alone. */
  about: string;
  headline: string;
  detail: string;
  /** Its colour: green for running, orange for building. */
  tone: Match["phase"];
  timed?: boolean;
}

function whatFollows(match: Match, me: string | undefined): string {
  const next = match.contestants[match.round]?.id;
  if (next) return next === me ? "You run next" : `Next: ${isolated(contestant(match, next).name)}`;
  const [owed] = match.owed ?? [];
  if (owed) return owed === me ? "You run again" : `Next, if here: ${isolated(contestant(match, owed).name)}`;
  return match.computer ? "Now for the stars" : "That was the last round";
}

function resultWords(match: Match, me: string | undefined): Words {
  const { runner, results } = match;
  const { outcome = "lost", away } = results.at(-1) ?? {};
  const detail = whatFollows(match, me);
  const ending = away ? "was away" : ENDINGS[outcome];
  const headline = runner === me ? `You ${away ? "were away" : ending}` : ` ${ending}`;
  return { about: runner, headline, detail, tone: "between", timed: true };
}

function waveWords(match: Match, me: string | undefined, [first = "", ...more]: string[]): Words {
  const detail = match.runner === me ? "You go on in a moment" : "The runner is waiting";
  if (me && [first, ...more].includes(me))
    return { about: me, headline: "Build now!", detail, tone: "build", timed: true };
  const headline = more.length > 0 ? ` and ${more.length} more build` : " builds";
  return { about: first, headline, detail, tone: "build", timed: true };
}

function runWords(match: Match, me: string | undefined, hurry: boolean): Words {
  const { runner, moves_left: left, ready = [] } = match;
  const running = { about: runner, headline: runner === me ? "Your turn: run!" : " runs", tone: "run" } as const;
  if (match.away && runner !== me) {
    return { ...running, headline: " is away", detail: "Waiting for their connection", timed: true };
  }
  const lands = left ? `in ${counted(left, "move")}` : "now";
  if (hurry)
    return { ...running, detail: runner === me ? "Move, or the run ends" : "Their time is running out", timed: true };
  if (me && builds(match, me) && !ready.includes(me) && left) {
    if (match.barren) return { ...running, detail: "Nothing on their way would score now" };
    return { about: me, headline: "Your turn: build!", detail: `Tap the board. It lands ${lands}`, tone: "build" };
  }
  return { ...running, detail: left === undefined ? "No more obstacles" : `Obstacles land ${lands}` };
}

interface Props {
  match: Match;
  /** Absent on a screen that is nobody's. */
  me?: string;
  /** It says so in place of the clock, which would be long past. */
  replayed?: boolean;
}

/** What is going on, and what this member is to do. When that is something, it fills the banner. */
export function TurnBanner({ match, me, replayed }: Props) {
  const { phase, deadline, seconds } = match;
  const hurry = useHurry(match) && !replayed;
  const late = lateBuilders(match);
  const { about, headline, detail, tone, timed } =
    phase === "between"
      ? resultWords(match, me)
      : late.length > 0
        ? waveWords(match, me, late)
        : runWords(match, me, hurry);
  const who = contestant(match, about);
  return (
    <section
      class="match-turn"
      aria-label="Turn"
      data-phase={tone}
      data-loud={tone !== "between" && (about === me || !me)}
    >
      <Avatar member={who} />
      <div>
        <h2 aria-live="polite" data-long={about !== me && who.name.length + headline.length > 18}>
          {about !== me && <bdi>{who.name}</bdi>}
          {headline}
        </h2>
        <p>{detail}</p>
      </div>
      {replayed ? (
        <span class="chip">Replay</span>
      ) : (
        timed && !!deadline && !!seconds && <Countdown deadline={deadline} seconds={seconds} />
      )}
    </section>
  );
}
