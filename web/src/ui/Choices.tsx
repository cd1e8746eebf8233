import { useId } from "preact/hooks";
import "./Choices.css";

interface Props<T> {
  legend: string;
  value: T;
  /** Each value with its label. */
  choices: [T, string][];
  onChange: (value: T) => void;
}

/** Radio buttons drawn as one segmented bar. */
export function Choices<T extends string | number>({ legend, value, choices, onChange }: Props<T>) {
  const name = useId();
  return (
    <fieldset class="choices">
      <legend>{legend}</legend>
      <div class="choices-bar">
        {choices.map(([choice, label]) => (
          <label key={choice}>
            <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
