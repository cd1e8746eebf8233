import { useEffect, useState } from "preact/hooks";
import { BoardView, boardAspect, GameIcon, Legend } from "../board";
import { getGames } from "../net/api";
import type { GameInfo } from "../protocol";
import { KeepLevel } from "../setup/KeepLevel";
import { LevelPicker } from "../setup/LevelPicker";
import { LevelText } from "../setup/LevelText";
import { checksum, DAMAGED_LINK, isDamaged, linkedChoice, linkParams } from "../setup/levelLink";
import { isUnseeded, UNSEEDED_NOTE } from "../setup/options";
import { useRoomSetup } from "../setup/RoomSetup";
import { useDraft } from "../setup/useDraft";
import { usePreview } from "../setup/usePreview";
import { Button } from "../ui/Button";
import { Page } from "../ui/Page";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";
import { Waiting } from "../ui/Waiting";
import "./LevelPage.css";

const linkText = () => location.hash.slice(1) || location.search.slice(1);

/** Shows the level in the link and offers a room on it. Link previews fetch pages, so only a click opens one. */
export function LevelPage() {
  const games = useLoaded(getGames);
  const [link, setLink] = useState(linkText);
  useEffect(() => {
    const reread = () => setLink(linkText());
    addEventListener("hashchange", reread);
    return () => removeEventListener("hashchange", reread);
  }, []);

  const params = linkParams(link);
  const name = params.get("game");
  const game = games?.find((game) => game.name === name);
  const title = params.get("title")?.trim() || undefined;
  const damaged = isDamaged(params, game);

  return (
    <Page title={title ?? "Level"}>
      {game && !damaged ? (
        <LinkedLevel key={link} game={game} params={params} title={title} />
      ) : (
        <>
          <h1>Choose a level</h1>
          {damaged ? (
            <Problem text={DAMAGED_LINK} />
          ) : (
            <Problem text={games && name ? `This server has no game called “${name}”.` : undefined} />
          )}
          {games ? <AnyLevel /> : <Waiting />}
        </>
      )}
    </Page>
  );
}

function AnyLevel() {
  const setup = useRoomSetup();
  return (
    <>
      {setup.fields}
      <h2 class="visually-hidden">Levels</h2>
      <LevelPicker action="Open a room" onPick={setup.open} />
    </>
  );
}

function LinkedLevel({ game, params, title }: { game: GameInfo; params: URLSearchParams; title?: string }) {
  const linked = linkedChoice(game, params);
  const [mended, setMended] = useDraft<string | undefined>(checksum(params), undefined);
  const choice = { ...linked, level: mended ?? linked.level };
  const { state: whole, unspoilt, problem, delay } = usePreview(choice);
  const [revealed, reveal] = useState(false);
  const state = revealed ? whole : unspoilt;
  const setup = useRoomSetup();
  const opening = useAction();
  // A link that was cut short or mistyped can be put right here.
  const mending = mended !== undefined || (problem && linked.level);

  return (
    <div class="level-page">
      <div class="level-title">
        <p class="muted">
          <GameIcon game={game.name} /> {title ? `A level for ${game.title}` : "A prepared level"}
        </p>
        <h1 dir="auto">{title ?? game.title}</h1>
      </div>
      <div class="stack level-board">
        {mending ? (
          <LevelText game={game} text={choice.level ?? ""} problem={problem} onText={setMended} />
        ) : (
          <Problem text={problem} />
        )}
        <Problem text={delay} />
        {state && (
          <div class="level-picture" style={{ aspectRatio: `${boardAspect(state)}` }}>
            <BoardView board={state} />
          </div>
        )}
        {state && isUnseeded(game, choice) && <p class="muted small">{UNSEEDED_NOTE}</p>}
      </div>
      <div class="stack level-side">
        <Button
          look="primary large"
          icon="play"
          unavailable={!!problem || opening.busy}
          onClick={() => opening.run(() => setup.open(choice, title))}
        >
          Open a room on this level
        </Button>
        <Problem text={opening.problem} />
        {setup.fields}
        <div class="card stack">
          <h2>How to play</h2>
          <ul class="small">
            {game.rules.map((rule) => (
              <li key={rule}>{rule}</li>
            ))}
          </ul>
          <Legend board={{ game: game.name }} />
        </div>
        {whole?.secrets && (
          <label class="check small">
            <input type="checkbox" checked={revealed} onChange={(event) => reveal(event.currentTarget.checked)} />
            Show what is hidden from the player
          </label>
        )}
        {!problem && <KeepLevel choice={choice} title={title} />}
      </div>
    </div>
  );
}
