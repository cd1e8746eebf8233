import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isDirection } from "../art/cells";
import type { Tool } from "../art/types";
import { BoardView, boardAspect } from "../board";
import { pieceArt, tileArt } from "../games";
import { offers, programOf } from "../games/catalogue";
import { movesOf } from "../games/moves";
import type { Board } from "../protocol";
import { useGame, useSendAndClose, useSession } from "../session";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { type Closable, Dialog } from "../ui/Dialog";
import { onDemand } from "../ui/onDemand";
import { TextForm } from "../ui/TextForm";
import { capitalized } from "../words";

const CommandPad = onDemand(async () => (await import("../board/CommandPad")).CommandPad);

const timers = (...seconds: number[]): [number, string][] => [
  [0, "None"],
  ...seconds.map((count): [number, string] => [count, `${count} s`]),
];

type Form = "boards" | "sentences" | "where";

const FORMS: [Form, string][] = [
  ["boards", "A board"],
  ["sentences", "A sentence"],
  ["where", "A cell"],
];

const HELP: Record<Form, string> = {
  boards: "Everyone picks the true result from among the results of likely mistakes.",
  sentences: "Everyone picks the sentence that says what happens.",
  where: "Everyone taps the cell where a marked piece ends up, and you get a heat map.",
};

/** Whether a command's cell is one that the game would keep from the player. */
function namesSecretCell({ game, secrets }: Board, command: string): boolean {
  const typed = command.trim().toUpperCase();
  return !!secrets && (typed.startsWith("ERASE") || !!tileArt(game, typed.slice(-1)).hiddenAs);
}

export function PredictDialog({ onClose }: Closable) {
  const { state } = useSession();
  const commands = useGame(state.game)?.commands ?? [];
  const open = useSendAndClose(onClose);
  const [chosen, setForm] = useState<Form>("boards");
  const [piece, setPiece] = useState("");
  const [seconds, setSeconds] = useState(0);
  const [typed, setTyped] = useState("");
  const [warned, setWarned] = useState<string>();
  const [tool, setTool] = useState<Tool>();
  const program = programOf(state.game);
  const moves = movesOf(state.game).filter(({ name }) => !program || isDirection(name));
  const tutors = offers(state.game, "tutor");
  // A picture of the result would show what the game hides.
  const possible = { boards: (tutors || !!program) && !state.secrets, sentences: true, where: tutors };
  const forms = FORMS.filter(([form]) => possible[form]);
  const form = forms.some(([offered]) => offered === chosen) ? chosen : "sentences";
  const ask = (command: string) =>
    open({
      type: "poll_open",
      command,
      seconds: seconds || undefined,
      ...(form === "where" ? { kind: "where", piece } : { kind: "predict", pictures: form === "boards" }),
    });

  function submit() {
    if (form !== "where" && namesSecretCell(state, typed)) setWarned(typed);
    else if (typed.trim()) ask(typed);
  }

  return (
    <Dialog title="Ask for a prediction" onClose={onClose}>
      <Choices legend="Students answer with" value={form} choices={forms} onChange={setForm} />
      <p class="muted small">{HELP[form]} Closing the poll plays the command and gives the rule.</p>
      {form === "where" && <PieceField board={state} value={piece} onChange={setPiece} />}
      <Choices legend="Timer" value={seconds} choices={timers(15, 30, 60)} onChange={setSeconds} />
      <div class="dialog-part">
        <h3>What happens after this move?</h3>
        <div class="tiles four">
          {moves.map(({ text, name }) => (
            <Button key={text} icon={isDirection(name) ? name : undefined} onClick={() => ask(text)}>
              {capitalized(name)}
            </Button>
          ))}
        </div>
        {program && <CommandPad game={state.game} use="ask" onCommand={ask} onTool={setTool} />}
        {tool && <ToolBoard board={state} tool={tool} />}
      </div>
      <div class="dialog-part">
        <h3>What will this command do?</h3>
        <TextForm
          label="Command"
          exact
          value={typed}
          placeholder={commands[0]?.example}
          onInput={setTyped}
          onSubmit={submit}
        >
          <Button type="submit" look="primary" unavailable={!typed.trim() && "Type a command first."}>
            Ask
          </Button>
        </TextForm>
        {warned === typed && (
          <div class="notice warn stack">
            <p role="alert">
              Everyone sees the command, the player and the projector too, so that cell will no longer be a secret.
            </p>
            <Button look="small" heldFor={warned} onClick={() => ask(typed)}>
              Show the cell and ask
            </Button>
          </div>
        )}
        <p class="row small">
          {commands.map(({ usage, summary }) => (
            <code key={usage} title={summary} translate={false}>
              {usage}
            </code>
          ))}
        </p>
      </div>
    </Dialog>
  );
}

/** The dialog covers the room's board, so a command's cells are chosen on one of its own. */
function ToolBoard({ board, tool }: { board: Board; tool: Tool }) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void frame.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div ref={frame} style={{ aspectRatio: `${boardAspect(board)}`, width: "100%", maxHeight: "22rem" }}>
      <BoardView board={board} tool={tool} />
    </div>
  );
}

function PieceField({ board, value, onChange }: { board: Board; value: string; onChange: (id: string) => void }) {
  const pieces = Object.entries(board.pieces).sort(([, a], [, b]) => a.row - b.row || a.col - b.col);
  if (pieces.length < 2) return null;
  return (
    <label class="field">
      Piece to follow
      <select class="input" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        <option value="">Whichever is hardest to follow</option>
        {pieces.map(([id, { glyph, row, col }]) => (
          <option key={id} value={id}>
            {`The ${pieceArt(board.game, glyph).name} at row ${row}, column ${col}`}
          </option>
        ))}
      </select>
    </label>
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
