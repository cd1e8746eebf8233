import { useState } from "preact/hooks";
import { artOf, GameIcon, MiniBoard } from "../board";
import type { GameInfo, LevelChoice } from "../protocol";
import { OptionFields } from "../setup/OptionFields";
import { type OptionTexts, optionTexts, readOptions } from "../setup/options";
import { usePreview } from "../setup/usePreview";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";

/** A game, with one click to a room on its first level and another to its board to build on. */
export function GameCard({ game, onOpen }: { game: GameInfo; onOpen: (choice: LevelChoice) => Promise<void> }) {
  const [first] = game.levels;
  const sandbox = game.levels.find(({ difficulty }) => difficulty === "sandbox");
  const [texts, setTexts] = useState<OptionTexts>();
  const shownTexts = texts ?? optionTexts(first?.options);
  const choice = { game: game.name, level: first?.level, options: readOptions(game, shownTexts) };
  const preview = usePreview(texts && choice);
  const board = preview.unspoilt ?? first?.state;
  const { run, busy, problem, clear } = useAction();

  return (
    <li class="card game-card">
      <div class="game-cover" style={{ "--tint": artOf(game.name).tint }}>
        <GameIcon game={game.name} />
        {board && <MiniBoard board={board} label={`A board of ${game.title}`} />}
      </div>
      <div class="game-intro">
        <h3>{game.title}</h3>
        <Button
          look="primary"
          icon="play"
          aria-label={`Play ${game.title}`}
          unavailable={busy}
          onClick={() => run(() => onOpen(choice))}
        >
          Play
        </Button>
        <p>{game.summary}</p>
      </div>
      <div class="stack game-options">
        <OptionFields
          options={game.options.filter(({ kind }) => kind !== "choice")}
          texts={shownTexts}
          onChange={(typed) => {
            setTexts(typed);
            clear();
          }}
        />
        {sandbox && (
          <Button
            icon="edit"
            unavailable={busy}
            onClick={() => run(() => onOpen({ game: game.name, level: sandbox.level, options: sandbox.options }))}
          >
            Build on the {sandbox.title.toLowerCase().replace(/^the /, "")}
          </Button>
        )}
        <Problem text={preview.problem ?? problem} />
      </div>
      <ul class="game-rules muted small">
        {game.rules.map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
      </ul>
    </li>
  );
}
