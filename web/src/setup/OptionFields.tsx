import { useId } from "preact/hooks";
import type { OptionInfo } from "../protocol";
import type { OptionTexts } from "./options";
import "./OptionFields.css";

interface Props {
  options: OptionInfo[];
  texts: OptionTexts;
  onChange: (texts: OptionTexts) => void;
}

/** A field for each of a game's options, as the server describes them. */
export function OptionFields({ options, texts, onChange }: Props) {
  const id = useId();
  if (options.length === 0) return null;
  return (
    <div class="option-fields">
      {options.map(({ name, summary, kind, choices = [], default: usual }) => {
        const text = texts[name];
        const set = (value: string) => onChange({ ...texts, [name]: value });
        if (kind === "boolean") {
          return (
            <label key={name} class="check small">
              <input
                type="checkbox"
                checked={(text ?? String(usual)) === "true"}
                onChange={(event) => set(String(event.currentTarget.checked))}
              />
              <span>
                <b>{name}</b>
                <span class="muted">: {summary}</span>
              </span>
            </label>
          );
        }
        return (
          <label key={name} class="field" for={id + name} title={summary}>
            <b>{name}</b>
            {kind === "choice" ? (
              <select
                id={id + name}
                class="input"
                value={text ?? String(usual)}
                onChange={(event) => set(event.currentTarget.value)}
              >
                {choices.map((choice) => (
                  <option key={choice}>{choice}</option>
                ))}
              </select>
            ) : (
              <input
                id={id + name}
                class="input"
                inputMode="numeric"
                autocomplete="off"
                placeholder={String(usual ?? "random")}
                value={text ?? ""}
                onInput={(event) => set(event.currentTarget.value)}
              />
            )}
          </label>
        );
      })}
    </div>
  );
}
