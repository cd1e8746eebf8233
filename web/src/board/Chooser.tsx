import { directionOf } from "../games/moves";
import { type Setting, sizeOf, valuesOf } from "../games/program/commands";
import { Button } from "../ui/Button";
import { ignoreComposingEnter } from "../ui/composing";

/** A range with more values than this is typed. */
const MOST_BUTTONS = 12;

interface Props {
  game: string;
  label: string;
  setting: Setting;
  value: string;
  onChange: (value: string) => void;
  /** Set if picking a value sends the command. */
  onPick?: (value: string) => void;
}

/** Picks one value of a command's range or choice. */
export function Chooser({ game, label, setting, value, onChange, onPick }: Props) {
  if (setting.kind === "range" && sizeOf(setting) > MOST_BUTTONS) {
    function submit(event: Event) {
      event.preventDefault();
      onPick?.(value);
    }
    return (
      <form class="link-field" onSubmit={submit} onKeyDown={ignoreComposingEnter}>
        <label class="field">
          {label}, from {setting.min} to {setting.max}
          <input
            class="input"
            type="number"
            required
            min={setting.min}
            max={setting.max}
            value={value}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        </label>
        {onPick && (
          <Button type="submit" look="primary">
            Go
          </Button>
        )}
      </form>
    );
  }

  const values = valuesOf(setting);
  // Letters that all steer, as in {w|a|s|d} or {W|A|S|D}, get their arrows.
  const ways = values.map((each) => directionOf(game, each.toLowerCase()));
  const steers = ways.every(Boolean);
  return (
    <fieldset class="command-pad" aria-label={label} data-values>
      {values.map((each, index) => (
        <Button
          key={each}
          look="mono"
          icon={steers ? ways[index] : undefined}
          aria-label={steers ? `${each}, ${ways[index]}` : undefined}
          aria-pressed={onPick ? undefined : each === value}
          translate={false}
          onClick={() => (onPick ?? onChange)(each)}
        >
          {each}
        </Button>
      ))}
    </fieldset>
  );
}
