import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { LevelPicker } from "../home/LevelPicker";
import { useSession } from "../room/session";
import { roomPath } from "../routes";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { BreakoutDialog } from "./BreakoutDialog";
import { MembersDialog } from "./MembersDialog";
import { PredictDialog, SteerDialog } from "./PollDialogs";
import { SettingsDialog } from "./SettingsDialog";
import { SolverCard } from "./SolverCard";
import type { Solver } from "./useSolver";
import "./HostPanel.css";

const DIALOGS = {
  predict: PredictDialog,
  steer: SteerDialog,
  breakout: BreakoutDialog,
  load: LoadDialog,
  members: MembersDialog,
  settings: SettingsDialog,
};

interface Props {
  solver: Solver;
  pointing: boolean;
  onPointing: () => void;
}

export function HostPanel({ solver, pointing, onPointing }: Props) {
  const { code, state, send } = useSession();
  const [dialog, show] = useState<keyof typeof DIALOGS>();
  const Shown = dialog && DIALOGS[dialog];
  const { locked } = state.settings;
  // The main board rests while the class is out, and a group's once it is back.
  const resting = !!state.breakout || state.parent?.open === false;
  const over = state.status !== "playing";
  const cannotAsk = resting || over || state.poll?.open;

  return (
    <section class="card room-host" aria-label="Host tools">
      <Tools title="Show">
        {!state.parent && (
          <a class="btn" href={roomPath(code, "projector")} target="_blank" rel="noopener">
            <Icon name="screen" /> Projector
          </a>
        )}
        <Button icon="target" aria-pressed={pointing} unavailable={resting} onClick={onPointing}>
          Point
        </Button>
      </Tools>
      {!state.parent && (
        <Tools title="Ask the class">
          <Button icon="help" unavailable={cannotAsk} onClick={() => show("predict")}>
            Predict
          </Button>
          <Button icon="poll" unavailable={cannotAsk} onClick={() => show("steer")}>
            Steer
          </Button>
          <Button icon="grid" unavailable={resting || over} onClick={() => show("breakout")}>
            Breakouts
          </Button>
        </Tools>
      )}
      <Tools title="Board">
        <Button icon="undo" unavailable={resting || !state.can_undo} onClick={() => send({ type: "undo" })}>
          Undo
        </Button>
        <Button icon="restart" unavailable={resting} onClick={() => send({ type: "restart" })}>
          Restart
        </Button>
        <Button icon="bulb" aria-pressed={solver.open} unavailable={resting || over} onClick={solver.toggle}>
          Hint
        </Button>
        {!state.parent && (
          <Button look="wide" icon="upload" unavailable={resting} onClick={() => show("load")}>
            Change game or level
          </Button>
        )}
      </Tools>
      {solver.open && <SolverCard solver={solver} />}
      {!state.parent && (
        <Tools title="Room">
          <Button icon="users" onClick={() => show("members")}>
            Members
          </Button>
          <Button
            icon="lock"
            aria-pressed={locked}
            onClick={() => send({ type: "configure", settings: { locked: !locked } })}
          >
            Lock
          </Button>
          <Button icon="settings" onClick={() => show("settings")}>
            Settings
          </Button>
        </Tools>
      )}
      {Shown && <Shown onClose={() => show(undefined)} />}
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
