import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Tool } from "../art/types";
import { EditorTools, MovePad, useMoveKeys } from "../board";
import { CurrentSwitch } from "../board/Currents";
import type { Camera } from "../board/useCamera";
import { offers, programOf } from "../games/catalogue";
import { isSteered } from "../games/moves";
import type { ApiError } from "../net/api";
import { Controls } from "../parts/Controls";
import { Outcome, OutcomeChip, PlayAgain } from "../parts/Outcome";
import { Stage } from "../parts/Stage";
import { useHalt } from "../parts/useHalt";
import { WayOut } from "../parts/WayOut";
import { Ballot, cellVoter, playerMayClose } from "../poll/Ballot";
import { pollOnBoard } from "../poll/PollMarks";
import { isRunning } from "../protocol/poll";
import { useSession } from "../session";
import { useMode } from "../session/useMode";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { onDemand } from "../ui/onDemand";
import { toastError } from "../ui/toast";
import { ModeCard, Outlook, Watching } from "./ModeCard";

const CommandPad = onDemand(async () => (await import("../board/CommandPad")).CommandPad);
const ProgramTrouble = onDemand(async () => (await import("../parts/ProgramTrouble")).ProgramTrouble);

interface Props {
  /** A click on the board points at that cell. */
  pointing: boolean;
  hint?: string[];
  onReplay: () => void;
  /** Goes first among the controls, where a phone shows it along with the board. */
  children?: ComponentChildren;
}

/** The live board, and whatever this member can do with it just now. */
export function LiveGame({ pointing, hint, onReplay, children }: Props) {
  const session = useSession();
  const { state, status, events, pointer, seated, request, send } = session;
  const modes = useMode(session);
  const [tool, setTool] = useState<string>();
  /** The tool of a program's command that waits for cells. */
  const [held, hold] = useState<Tool>();
  const { halt, explains } = useHalt(session);
  const [pans, setPans] = useState(false);
  const [dismissed, dismiss] = useState<number>();
  const poll = state.poll?.id === dismissed ? undefined : state.poll;
  const voting = isRunning(poll);
  const calledBack = state.parent?.open === false;
  const over = state.status !== "playing";
  const program = programOf(state.game);
  const free = !voting && !over && !calledBack && !state.breakout && !halt;
  const editing = free && modes.mode === "edit";

  const ask = (text: string) =>
    request({ type: "command", text }).catch((error: ApiError) => {
      if (!explains(error)) throw error;
    });
  const command = (text: string) => ask(text).catch(toastError);
  const camera = useRef<Camera>(null);
  const step = (text: string) => !camera.current?.regain() && command(text);
  const pad = <MovePad game={state.game} onMove={step} />;
  const vote = (choice: string) => poll && send({ type: "vote", choice, poll: poll.id });
  const steer = poll?.open && poll.kind === "move" && vote;
  const onMove = steer || (free && seated ? step : undefined);
  useMoveKeys(state.game, onMove, free && seated ? { board: state, events } : undefined);

  const ballot = poll && (
    <Ballot poll={poll} onDismiss={() => dismiss(poll.id)}>
      {program && poll.kind === "move" && voting && (
        <CommandPad key={state.game} game={state.game} use="vote" onCommand={vote} onTool={hold} />
      )}
    </Ballot>
  );
  // A result never pushes the pad off a phone's screen. A host, and a student in a lesson, are there for the result.
  // The end of a game matters more than the vote on its last move.
  const resultWaits =
    !voting && (poll?.stale || (seated && !session.hosting && !poll?.step) || (over && poll?.kind === "move"));

  // An ordinary question is about the step's text, so on a phone its choices come straight after that.
  const ballotLeads = poll?.kind === "choice";

  function controls() {
    if (calledBack)
      return <p class="notice info">The class has been called back, so this board is only for looking at.</p>;
    if (state.breakout) return <JoinGroup />;
    // With no host to close the poll, it is for the player to, so the way to the seat stays open.
    if (poll && voting && (seated || !session.presence.hosts_away || !playerMayClose(poll))) return null;
    return (
      <ModeCard {...modes}>
        {free && modes.mode === "play" && (
          <>
            {program ? (
              <CommandPad key={state.game} game={state.game} use="play" onCommand={command} onTool={hold}>
                {pad}
              </CommandPad>
            ) : (
              pad
            )}
            {isSteered(state.game) && (
              <p class="muted small keys-tip">
                Or use the arrow keys, or <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>
              </p>
            )}
            <WayOut />
          </>
        )}
        {editing && (
          <>
            {program && <CommandPad key={state.game} game={state.game} use="edit" onCommand={command} onTool={hold} />}
            <EditorTools game={state.game} tool={tool} pans={pans} onTool={setTool} onCommand={ask} />
            <CurrentSwitch board={state} onCommand={command} />
            {!state.challenge && offers(state.game, "solve") && <Outlook />}
            {state.secrets === "hidden" && (
              <p class="notice info">
                This map's hidden cells are kept from its players, so what you hide here will not show either.
              </p>
            )}
          </>
        )}
        {over && modes.mode === "edit" && (
          <p class="notice info">A finished game cannot be edited. The tools come back with the next one.</p>
        )}
        <Watching mode={modes.mode} />
      </ModeCard>
    );
  }

  return (
    <>
      {ballotLeads && <Controls>{ballot}</Controls>}
      <Stage
        board={state}
        status={status}
        events={events}
        pointer={pointer}
        hint={hint}
        {...pollOnBoard(poll, session.you.vote)}
        tool={held ?? (editing ? tool : undefined)}
        onCommand={command}
        onCell={pointing ? (cell) => send({ type: "point", ...cell }) : cellVoter(session)}
        onMove={onMove}
        editing={editing}
        onPans={setPans}
        cameraRef={camera}
        badge={
          pointing ? (
            <span class="chip info">
              <Icon name="target" /> Pick a cell to point at
            </span>
          ) : (
            over && poll && !resultWaits && <OutcomeChip board={state} />
          )
        }
      />
      <Controls>
        {children}
        {halt && <ProgramTrouble removed={halt === "removed"} />}
        {!resultWaits && !ballotLeads && ballot}
        {over && <Outcome board={state}>{!calledBack && !state.breakout && <PlayAgain onReplay={onReplay} />}</Outcome>}
        {controls()}
        {resultWaits && ballot}
      </Controls>
    </>
  );
}

function JoinGroup() {
  const { send } = useSession();
  return (
    <section class="card" aria-label="Breakout">
      <h2>The class is working in groups</h2>
      <Button look="primary large" icon="users" onClick={() => send({ type: "breakout_join" })}>
        Join a group
      </Button>
    </section>
  );
}
