import { useRef, useState } from "preact/hooks";
import { MiniBoard } from "../board";
import { getGames, previewLevel } from "../net/api";
import type { GameInfo, LevelChoice, LevelInfo } from "../protocol";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";
import { useLoaded } from "../ui/useLoaded";
import { KeepLevel } from "./KeepLevel";
import { LevelText } from "./LevelText";
import { OptionFields } from "./OptionFields";
import { isSecret, isUnseeded, type OptionTexts, optionTexts, readOptions, UNSEEDED_NOTE } from "./options";
import { useDraft } from "./useDraft";
import { usePreview } from "./usePreview";
import "./LevelPicker.css";

interface Props {
  /** The game to show first. */
  game?: string;
  /** The main button's text. */
  action: string;
  /** If it returns a promise that rejects, the picker shows why. */
  onPick: (choice: LevelChoice) => unknown;
}

/** Chooses a game and one of its levels, or a level of one's own. */
export function LevelPicker({ game: first, action, onPick }: Props) {
  const games = useLoaded(getGames);
  const [name, setName] = useDraft(`game.${first}`, first);
  // Held here so that a level pasted under the wrong game is still there under the right one.
  const [text, setText] = useDraft("text", "");
  const [own, setOwn] = useDraft("own", false);
  const game = games?.find((game) => game.name === name) ?? games?.[0];
  if (!games || !game) return <p class="muted">Loading the levels…</p>;

  return (
    <div class="level-picker">
      <Choices
        legend="Game"
        value={game.name}
        choices={games.map((game) => [game.name, game.title])}
        onChange={setName}
      />
      <GameLevels key={game.name} {...{ game, action, onPick, text, setText, own, setOwn }} />
    </div>
  );
}

interface GameProps extends Omit<Props, "game"> {
  game: GameInfo;
  text: string;
  setText: (text: string) => void;
  /** Whether the text is chosen, and not a built-in level. */
  own: boolean;
  setOwn: (own: boolean) => void;
}

const difficultyTones = { easy: "good", medium: "warn", hard: "bad", sandbox: "info" };

/** A level's text settles its size, and leaves nothing to chance. */
const shapesTheMap = (option: string) => ["height", "width", "seed", "level"].includes(option);

function GameLevels({ game, action, onPick, text, setText, own, setOwn }: GameProps) {
  const [builtIn, setBuiltIn] = useState(game.levels[0]);
  const [texts, setTexts] = useState<OptionTexts>();
  const detail = useRef<HTMLDivElement>(null);
  const task = useAction();

  const level = own ? undefined : builtIn;
  const levelText = level ? level.level : text;
  const options = game.options.filter(({ name }) => !((own || levelText) && shapesTheMap(name)));
  const shownTexts = texts ?? optionTexts(level?.options);
  const choice = { game: game.name, level: levelText, options: readOptions({ ...game, options }, shownTexts) };
  const ready = !!level || !!text.trim();
  const preview = usePreview(ready && (!level || texts) ? choice : undefined);
  const board = own ? preview.state : (preview.unspoilt ?? level?.state);

  function choose(chosen: LevelInfo | undefined) {
    if (chosen) setBuiltIn(chosen);
    setOwn(!chosen);
    setTexts(undefined);
    task.clear();
    detail.current?.scrollIntoView({ block: "nearest" });
  }

  async function editAsText() {
    setText((await previewLevel(choice)).level);
    setOwn(true);
    setTexts(undefined);
  }

  return (
    <div class="level-columns">
      <ul class="level-list plain-list" aria-label={`${game.title} levels`}>
        {game.levels.map((each) => (
          <li key={each.id}>
            <button type="button" class="btn" aria-pressed={each === level} onClick={() => choose(each)}>
              <MiniBoard board={each.state} />
              {each.title}{" "}
              {each.difficulty && <span class={`chip ${difficultyTones[each.difficulty]}`}>{each.difficulty}</span>}
            </button>
          </li>
        ))}
        <li>
          <button type="button" class="btn" aria-pressed={own} onClick={() => choose(undefined)}>
            <span class="level-blank">
              <Icon name="plus" />
            </span>
            Your own level <span class="chip">paste or upload</span>
          </button>
        </li>
      </ul>

      <div ref={detail} class="level-detail stack">
        <h3>{level?.title ?? "Your own level"}</h3>
        {level ? (
          <p class="muted small">
            {level.summary} {isUnseeded(game, choice) && UNSEEDED_NOTE}
          </p>
        ) : (
          <LevelText
            game={game}
            text={text}
            problem={preview.problem}
            onText={(typed) => {
              setText(typed);
              task.clear();
            }}
          />
        )}
        {board && (
          <div class="level-preview" data-stale={!!preview.problem} style={{ "--aspect": board.width / board.height }}>
            <MiniBoard board={board} label={`Preview, ${board.height} rows by ${board.width} columns`} />
          </div>
        )}
        <OptionFields
          // The list of levels is what sets that option.
          options={options.filter(({ name }) => name !== "level")}
          // Level text can set options too, and the fields show those until they are changed here.
          texts={{ ...(own && optionTexts(board?.options)), ...shownTexts }}
          onChange={(typed) => {
            setTexts(typed);
            task.clear();
          }}
        />
        <Problem text={preview.problem ? level && preview.problem : task.problem || preview.delay} />
        <Button
          look="primary"
          icon="play"
          unavailable={!ready || task.busy}
          onClick={() => task.run(() => onPick(choice))}
        >
          {action}
        </Button>
        {ready && !preview.problem && (
          <KeepLevel choice={choice} title={level?.title}>
            {level && !isSecret(choice) && (
              <Button look="small" icon="edit" onClick={() => task.run(editAsText)}>
                Edit as text
              </Button>
            )}
          </KeepLevel>
        )}
      </div>
    </div>
  );
}
