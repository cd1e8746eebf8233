import { useId, useState } from "preact/hooks";
import { artOf, glyphSprite } from "../games";
import { programOf } from "../games/catalogue";
import { errorMessage, getGames } from "../net/api";
import { ignoreComposingEnter } from "../ui/composing";
import { useLoaded } from "../ui/useLoaded";
import { SpriteView } from "./SpriteView";
import "./EditorTools.css";

interface Props {
  game: string;
  /** The id of the tool in hand, which BoardView takes too. */
  tool: string | undefined;
  /** A drag pans the board, and so does not paint. */
  pans?: boolean;
  onTool: (tool: string | undefined) => void;
  /** If it returns a promise that rejects, the box keeps the command and shows why. */
  onCommand: (text: string) => unknown;
}

/** The palette of a game's editing tools, and a box for typed commands. */
export function EditorTools({ game, tool, pans, onTool, onCommand }: Props) {
  const { tools } = artOf(game);
  const inHand = tools[tool ?? ""];
  return (
    <div class="editor-tools">
      {Object.keys(tools).length > 0 && (
        <>
          <fieldset class="palette" aria-label="Editing tools">
            {Object.entries(tools).map(([id, { name, glyph, eraser }]) => (
              <button
                key={id}
                type="button"
                class="btn"
                aria-pressed={id === tool}
                onClick={() => onTool(id === tool ? undefined : id)}
              >
                <SpriteView sprite={[...glyphSprite(game, glyph), ...(eraser ?? [])]} />
                {name}
              </button>
            ))}
          </fieldset>
          <p class="muted small" aria-live="polite">
            {inHand?.help ?? "Pick a tool, then use it on the board."}
            {inHand?.drag === "paint" && !pans && " Or drag across several."}
            {inHand && (
              <span class="palette-keys">
                {" "}
                By keyboard: arrows on the board, then <kbd>Enter</kbd>
                {inHand.drag === "span" && " at each end"}.
              </span>
            )}
          </p>
        </>
      )}
      <CommandBox key={game} game={game} onCommand={onCommand} />
    </div>
  );
}

function CommandBox({ game, onCommand }: Pick<Props, "game" | "onCommand">) {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState("");
  const problemId = useId();
  const hasTools = Object.keys(artOf(game).tools).length > 0 || programOf(game);
  const commands = useLoaded(getGames)?.find(({ name }) => name === game)?.commands ?? [];

  async function submit(event: Event) {
    event.preventDefault();
    if (!text.trim()) return;
    setProblem("");
    try {
      await onCommand(text.trim());
      // The next command may have been begun in the meantime.
      setText((now) => (now === text ? "" : now));
    } catch (error) {
      setProblem(errorMessage(error));
    }
  }

  return (
    <>
      <form class="command-box" onSubmit={submit} onKeyDown={ignoreComposingEnter}>
        <input
          class="input mono"
          aria-label="Command"
          aria-invalid={!!problem}
          aria-describedby={problem ? problemId : undefined}
          placeholder={commands[0] ? `${hasTools ? "Or type" : "Type"}: ${commands[0].example}` : "Type a command"}
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint="send"
          maxLength={100}
          value={text}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setProblem("");
          }}
        />
        <button type="submit" class="btn">
          Run
        </button>
      </form>
      {problem && (
        <p id={problemId} class="notice bad" role="alert">
          {problem}
        </p>
      )}
      {commands.length > 0 && (
        <details class="command-list small">
          <summary>All commands</summary>
          <dl>
            {commands.map(({ usage, summary }) => (
              <div key={usage}>
                <dt>
                  <code>{usage}</code>
                </dt>
                <dd class="muted">{summary}</dd>
              </div>
            ))}
          </dl>
        </details>
      )}
    </>
  );
}
