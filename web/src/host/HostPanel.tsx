import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isMissing, offers, programOf } from "../games/catalogue";
import { roomPath } from "../net/routes";
import { isRunning } from "../protocol/poll";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { onDemand } from "../ui/onDemand";
import { placeOfBoard } from "../ui/scroll";
import { toast } from "../ui/toast";
import { BreakoutDialog } from "./BreakoutDialog";
import { MembersDialog } from "./MembersDialog";
import { PredictDialog, SteerDialog } from "./PollDialogs";
import { SaveHostLink } from "./SaveHostLink";
import { SettingsDialog } from "./SettingsDialog";
import type { Solver } from "./useSolver";
import "./HostPanel.css";

const LevelPicker = onDemand(async () => (await import("../setup/LevelPicker")).LevelPicker);

const DIALOGS = {
  predict: PredictDialog,
  steer: SteerDialog,
  breakout: BreakoutDialog,
  load: LoadDialog,
  add: onDemand(async () => (await import("../lesson/AddPosition")).AddPosition),
  groups: onDemand(async () => (await import("./GroupsDialog")).GroupsDialog),
  members: MembersDialog,
  settings: SettingsDialog,
};

interface Props {
  solver: Solver;
  pointing: boolean;
  onPointing: () => void;
}

export function HostPanel({ solver, pointing, onPointing }: Props) {
  const { code, state, seq, send } = useSession();
  const [dialog, show] = useState<keyof typeof DIALOGS>();
  const Shown = dialog && DIALOGS[dialog];
  // A group's room has no match to offer, and no settings of its own.
  const folded = !state.parent && state.settings.fewer_tools;
  const { locked } = state.settings;
  // The main board rests while the class is out, and a group's once it is back.
  const resting = state.breakout
    ? "The main board rests during breakouts. Call everyone back first."
    : state.parent?.open === false && "The class has been called back, so this board is only for looking at.";
  const removed = isMissing(state.game) && "This game has been removed from the server.";
  const over = removed || (state.status !== "playing" && "The game is over. Restart or undo it first.");
  const noMoves =
    programOf(state.game)?.commands.every(({ kind }) => kind !== "move") && "This game has no moves to vote on.";
  const cannotAsk = resting || over || (isRunning(state.poll) && "A poll is already running.");

  /** The server takes a poll down with its board, so a repeating vote is started again on the new one. */
  async function goBack(type: "undo" | "restart") {
    const { repeat, seconds } = state.poll ?? {};
    if (!(await send({ type, seq }))) return;
    const unseen = (placeOfBoard()?.top ?? 0) < 0;
    if (!repeat) return type === "undo" && unseen && toast("Undone");
    if (await send({ type: "poll_open", kind: "move", seconds, repeat }))
      toast(`${type === "undo" ? "Undone" : "Restarted"}. The class votes again`);
  }

  async function toggleLock() {
    const ack = await send({ type: "configure", settings: { locked: !locked } });
    if (ack && !locked) toast("Locked. Nobody new can join, or watch the replay");
  }

  const match = offers(state.game, "match") && (
    <Button
      look={folded ? "wide primary" : "wide"}
      icon="trophy"
      unavailable={resting}
      onClick={() => send({ type: "match_lobby" })}
    >
      Match
    </Button>
  );
  const restart = (
    <Button icon="restart" unavailable={resting || removed} onClick={() => goBack("restart")}>
      Restart
    </Button>
  );
  const change = (
    <Button look={folded ? "" : "wide"} icon="upload" unavailable={resting} onClick={() => show("load")}>
      Change game or level
    </Button>
  );
  const fold = !state.parent && (
    <Button
      key="fold"
      look="ghost small"
      icon={folded ? "more" : "minus"}
      aria-expanded={!folded}
      onClick={() => send({ type: "configure", settings: { fewer_tools: !folded } })}
    >
      {folded ? "More tools" : "Fewer tools"}
    </Button>
  );
  const shown = Shown && <Shown onClose={() => show(undefined)} />;

  if (folded) {
    return (
      <section class="card room-host" aria-label="Host tools">
        <div class="tiles few">
          {match}
          {restart}
          {change}
        </div>
        {fold}
        {shown}
      </section>
    );
  }

  return (
    <section class="card room-host" aria-label="Host tools">
      <Tools title="Show">
        {!state.parent && (
          <a class="btn" href={roomPath(code, "projector")} target="_blank" rel="noopener">
            <Icon name="screen" /> Projector
          </a>
        )}
        {!state.parent && (
          <a class="btn" href={roomPath(code, "report")} target="_blank" rel="noopener">
            <Icon name="check" /> Report
          </a>
        )}
        <Button icon="target" aria-pressed={pointing} unavailable={resting} onClick={onPointing}>
          Point
        </Button>
      </Tools>
      {!state.parent && (
        <Tools title="Ask the class">
          {offers(state.game, "predict") && (
            <Button icon="help" unavailable={cannotAsk} onClick={() => show("predict")}>
              Predict
            </Button>
          )}
          <Button icon="poll" unavailable={noMoves || cannotAsk} onClick={() => show("steer")}>
            Steer
          </Button>
          <Button icon="grid" unavailable={resting || over} onClick={() => show("breakout")}>
            Breakouts
          </Button>
          {state.called_back && (
            <Button look="wide" icon="history" onClick={() => show("groups")}>
              Replay a group's board
            </Button>
          )}
        </Tools>
      )}
      <Tools title="Board">
        <Button
          icon="undo"
          repeats
          unavailable={resting || (!state.can_undo && "There is no move or edit to undo.")}
          onClick={() => goBack("undo")}
        >
          Undo
        </Button>
        {restart}
        {offers(state.game, "solve") && (
          <Button
            icon="bulb"
            aria-pressed={solver.open}
            unavailable={(state.challenge && "There are no hints in a challenge.") || resting || over}
            onClick={solver.toggle}
          >
            Hint
          </Button>
        )}
        <Button look="wide" icon="plus" onClick={() => show("add")}>
          Add this position to a lesson
        </Button>
        {!state.parent && change}
        {!state.parent && match}
      </Tools>
      {!state.parent && (
        <Tools title="Room">
          <Button icon="users" onClick={() => show("members")}>
            Members
          </Button>
          <Button icon="lock" aria-pressed={locked} onClick={toggleLock}>
            Lock
          </Button>
          <Button icon="settings" onClick={() => show("settings")}>
            Settings
          </Button>
        </Tools>
      )}
      <SaveHostLink />
      {fold}
      {shown}
    </section>
  );
}

function Tools({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="tools">
      <h2 class="eyebrow">{title}</h2>
      <div class="tiles">{children}</div>
    </div>
  );
}

function LoadDialog({ onClose }: Closable) {
  const { state, request } = useSession();
  return (
    <Dialog title="Change game or level" wide onClose={onClose}>
      <LevelPicker
        game={state.game}
        action="Load it for everyone"
        onPick={(choice) => request({ type: "load", ...choice }).then(onClose)}
      />
    </Dialog>
  );
}
