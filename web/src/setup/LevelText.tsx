import { useId, useRef } from "preact/hooks";
import { readTextFile } from "../net/textFile";
import type { GameInfo } from "../protocol";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";
import { Mistake } from "./Mistake";

interface Props {
  game: GameInfo;
  text: string;
  /** What the server found wrong with the level. */
  problem?: string;
  onText: (text: string) => void;
}

/** What a level is written with: glyphs, or a program's set-up commands without the word that marks them in a room. */
const vocabularyOf = ({ program, glyphs }: GameInfo) =>
  program
    ? program.commands
        .filter(({ kind }) => kind === "setup")
        .map(({ text, name }) => [text.replace(/^setup |[{}]/g, ""), name])
    : glyphs.map(({ glyph, name }) => [glyph, name]);

/** The box that a level is typed, pasted, dropped or uploaded into. Nothing that goes wrong empties it. */
export function LevelText({ game, text, problem, onText }: Props) {
  const upload = useAction();
  const box = useRef<HTMLTextAreaElement>(null);
  const problemId = useId();
  const read = (file?: File) => file && upload.run(async () => onText(await readTextFile(file)));

  return (
    <div class="stack level-text">
      <label class="field">
        Level text
        <textarea
          ref={box}
          class="input mono"
          rows={10}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          placeholder={
            game.program
              ? "Paste the program's input, up to the first command of play."
              : "Paste a board as the console prints it."
          }
          aria-invalid={!!problem}
          aria-describedby={problem ? problemId : undefined}
          value={text}
          onInput={(event) => {
            upload.clear();
            onText(event.currentTarget.value);
          }}
          onDrop={(event) => {
            if (read(event.dataTransfer?.files[0])) event.preventDefault();
          }}
        />
      </label>
      <Problem id={problemId} text={upload.problem || problem} />
      {!upload.problem && problem && <Mistake text={text} problem={problem} box={box} />}
      <div class="row muted small">
        <label class="btn small">
          <Icon name="upload" /> Upload a file
          <input
            class="visually-hidden"
            type="file"
            onChange={({ currentTarget }) => {
              read(currentTarget.files?.[0]);
              // Otherwise the same file, once corrected, could not be chosen again.
              currentTarget.value = "";
            }}
          />
        </label>
        {vocabularyOf(game).map(([written, name]) => (
          <span key={written}>
            <code>{written === " " ? "\u00a0" : written}</code> {name}
          </span>
        ))}
      </div>
    </div>
  );
}
