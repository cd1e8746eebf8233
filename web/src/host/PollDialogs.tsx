import { useState } from "preact/hooks";
import type { Move } from "../protocol";
import { useGame, useSendAndClose, useSession } from "../room/session";
import { capitalized, DIRECTIONS } from "../room/words";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { type Closable, Dialog } from "../ui/Dialog";
import { TextForm } from "../ui/TextForm";

const MOVES: Move[] = ["w", "a", "s", "d"];

const timers = (...seconds: number[]): [number, string][] => [
  [0, "None"],
  ...seconds.map((count): [number, string] => [count, `${count} s`]),
];

export function PredictDialog({ onClose }: Closable) {
  const commands = useGame(useSession().state.game)?.commands ?? [];
  const open = useSendAndClose(onClose);
  const [seconds, setSeconds] = useState(0);
  const [typed, setTyped] = useState("");
  const ask = (command: string) => open({ type: "poll_open", kind: "predict", command, seconds: seconds || undefined });

  return (
    <Dialog title="Ask for a prediction" onClose={onClose}>
      <p class="muted">
        Everyone picks an outcome in private. Closing the poll plays the command and marks the answer.
      </p>
      <Choices legend="Timer" value={seconds} choices={timers(15, 30, 60)} onChange={setSeconds} />
      <div class="dialog-part">
        <h3>What happens after this move?</h3>
        <div class="tiles four">
          {MOVES.map((move) => (
            <Button key={move} icon={DIRECTIONS[move]} onClick={() => ask(move)}>
              {capitalized(DIRECTIONS[move])}
            </Button>
          ))}
        </div>
      </div>
      <div class="dialog-part">
        <h3>What will this command do?</h3>
        <TextForm
          label="Command"
          exact
          value={typed}
          placeholder={commands[0]?.example}
          onInput={setTyped}
          onSubmit={() => typed.trim() && ask(typed)}
        >
          <Button type="submit" look="primary" unavailable={!typed.trim()}>
            Ask
          </Button>
        </TextForm>
        <p class="row small">
          {commands.map(({ usage, summary }) => (
            <code key={usage} title={summary}>
              {usage}
            </code>
          ))}
        </p>
      </div>
    </Dialog>
  );
}

export function SteerDialog({ onClose }: Closable) {
  const open = useSendAndClose(onClose);
  const [seconds, setSeconds] = useState(10);
  const [repeat, setRepeat] = useState(true);
  const timed = seconds > 0;

  return (
    <Dialog title="Let the class steer" onClose={onClose}>
      <p class="muted">Everyone votes on the next move, and the most popular one is played. A tie plays nothing.</p>
      <Choices legend="Timer" value={seconds} choices={timers(5, 10, 20, 30)} onChange={setSeconds} />
      <label class="check">
        <input type="checkbox" checked={repeat && timed} disabled={!timed} onChange={() => setRepeat(!repeat)} />
        Repeat turn after turn
      </label>
      <Button
        look="primary large"
        onClick={() => open({ type: "poll_open", kind: "move", ...(timed && { seconds, repeat }) })}
      >
        Start the vote
      </Button>
    </Dialog>
  );
}
