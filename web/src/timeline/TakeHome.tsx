import { Fragment } from "preact";
import { useEffect, useState } from "preact/hooks";
import { offers, programOf } from "../games/catalogue";
import { getExport, getGames, type RoomAccess } from "../net/api";
import { roomPath } from "../net/routes";
import { downloadText } from "../net/share";
import { CopyRoom } from "../parts/CopyRoom";
import { Embed } from "../parts/Embed";
import type { PlayedGame, RoomState } from "../protocol";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { LinkField, LocalOnlyWarning, useShareBase } from "../ui/share";
import { toastError } from "../ui/toast";
import { useLoaded } from "../ui/useLoaded";
import { GamePicker } from "./GamePicker";
import { lastPlayed, usePlayed } from "./usePlayed";

const WITHOUT_SECRETS = " It has none of the hidden cells, which you may not see yet.";

const NOT_YET = " It shows the hidden cells, so it waits until the game has ended and nobody is playing its map.";

interface Props extends Closable {
  room: RoomAccess;
  /** The room as it is now. */
  state: RoomState;
  /** The position on the screen. */
  shown: { seq: number; state: RoomState };
  /** Set if that is the present one, to the change that last moved it. */
  boardSeq?: number;
}

/** The board on the screen, and one game: the one that the board is from, unless another is chosen. */
export function TakeHomeDialog({ room, state, shown, boardSeq, onClose }: Props) {
  const { games, failure, refusal } = usePlayed(room, `${state.began} ${state.status} ${state.secrets}`);
  const { began: onScreen = 0, secrets } = shown.state;
  // The game and its step stay as chosen, so that its files fit each other whatever is played or started meanwhile.
  const [chosen, setChosen] = useState<{ began: number; seq: number; boardSeq?: number }>();
  const isLive = (began?: number) => boardSeq !== undefined && began === onScreen;
  const choose = ({ began, seq }: PlayedGame) =>
    setChosen({ began, boardSeq, seq: isLive(began) ? Math.max(seq, shown.seq) : seq });
  useEffect(() => {
    if (chosen || !games) return;
    const first = isLive(onScreen) ? lastPlayed(games, onScreen) : games.find(({ began }) => began === onScreen);
    if (first) choose(first);
  }, [games]);
  const began = chosen?.began;
  const game = games?.find((listed) => listed.began === began);
  const movedOn = isLive(began) ? boardSeq !== chosen?.boardSeq : !!game && !!chosen && game.seq > chosen.seq;
  const scripted = offers(game?.game ?? shown.state.game, "script");
  // What is offered depends on the catalogue.
  useLoaded(getGames);

  return (
    <Dialog title="Take it home" onClose={onClose}>
      <ul class="plain-list downloads">
        <Download
          room={room}
          title="Level"
          detail={`The ${shown.state.cells ? "input that leads to the " : ""}board on the screen.${secrets === "hidden" ? WITHOUT_SECRETS : ""}`}
          file={`${shown.state.game}-level.txt`}
          query={{ format: "level", seq: `${shown.seq}` }}
        />
      </ul>
      <CopyRoom room={room} state={state} hidden={secrets === "hidden"} seq={shown.seq} />
      <div class="dialog-part">
        <h3>
          {began === undefined || began === onScreen ? "This game" : "Another game"}
          {scripted && ", to test a program with"}
        </h3>
        <GamePicker games={games} began={began ?? onScreen} onPick={choose} />
        {game && chosen ? (
          <GameFiles room={room} game={{ ...game, seq: chosen.seq }} />
        ) : (
          <p class="muted small">
            {refusal ?? (failure ? "The room's games are out of reach. Trying again…" : "Fetching the room's games…")}
          </p>
        )}
        {game && movedOn && (
          <div class="notice info stack">
            <p role="status">
              The game has gone on. These files stay at step {chosen?.seq}, so that they fit each other.
            </p>
            <Button look="small" onClick={() => choose(game)}>
              Take the latest step instead
            </Button>
          </div>
        )}
      </div>
      {game && <ReplayLink code={room.code} began={game.began} locked={state.settings.locked} />}
    </Dialog>
  );
}

function GameFiles({ room, game }: { room: RoomAccess; game: PlayedGame }) {
  const file = (name: string) => `${game.game}-${name}.txt`;
  const seq = `${game.seq}`;
  // The server never gives a lecturer's program out, so a student has only their own to play it on.
  const own = programOf(game.game);
  const player = own
    ? "./your-program"
    : `gridroom play ${game.game}${game.needs_level ? ` --level ${file("start")}` : ""}`;
  const command = `${player} < ${file("input")}`;
  const scripted = offers(game.game, "script");
  const playable = scripted && offers(game.game, "console");
  return (
    <>
      <ul class="plain-list downloads">
        {scripted && (
          <Download
            room={room}
            title="Input"
            detail={`Its ${own ? "level and then its " : ""}commands, as standard input.`}
            file={file("input")}
            query={{ format: "input", seq }}
          />
        )}
        {playable && (
          <Download
            room={room}
            title="Expected output"
            detail={`What your program should print for that input.${game.hidden ? NOT_YET : ""}`}
            file={file("output")}
            query={{ format: "transcript", seq }}
          />
        )}
        <Download
          room={room}
          title="Starting level"
          detail={`The board that it began from.${game.hidden ? WITHOUT_SECRETS : ""}`}
          file={file("start")}
          query={{ format: "level", at: "start", seq }}
        />
      </ul>
      {playable && (
        <>
          <p class="muted small">
            {game.needs_level
              ? "To play it at a console:"
              : "The input builds the board itself. To play it at a console:"}
          </p>
          <pre class="command-line">
            {command.split(" ").map((word, index) => (
              <Fragment key={index}>
                {index > 0 && " "}
                <span>{word}</span>
              </Fragment>
            ))}
          </pre>
        </>
      )}
    </>
  );
}

interface DownloadProps {
  room: RoomAccess;
  title: string;
  detail: string;
  file: string;
  query: Record<string, string>;
}

function Download({ room, title, detail, file, query }: DownloadProps) {
  return (
    <li>
      <p>
        <strong>{title}</strong>
        <span class="muted small">{detail}</span>
      </p>
      <Button
        icon="download"
        label={`Download the ${title.toLowerCase()}`}
        onClick={() => getExport(room, query).then((text) => downloadText(file, text), toastError)}
      />
    </li>
  );
}

function ReplayLink({ code, began, locked }: { code: string; began: number; locked: boolean }) {
  const base = useShareBase();
  const url = base && `${base.url}${roomPath(code, "replay")}?game=${began}`;
  return (
    <div class="dialog-part">
      <h3>Watch it again</h3>
      {url && <LinkField label="Replay link" url={url} />}
      {base?.localOnly && <LocalOnlyWarning />}
      {url && <Embed title="A gridroom replay" url={url} />}
      {locked && (
        <p class="notice warn">The room is locked, so this link works only in browsers that have already joined.</p>
      )}
    </div>
  );
}
