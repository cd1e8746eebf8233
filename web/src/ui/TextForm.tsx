import type { ComponentChildren } from "preact";
import { ignoreComposingEnter } from "./composing";

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  maxLength?: number;
  /** For a command or a key, which no keyboard should correct. */
  exact?: boolean;
  /** Selects the text too, ready to be typed over. */
  autofocus?: boolean;
  onInput: (value: string) => void;
  onSubmit: () => void;
  /** The submit button. */
  children: ComponentChildren;
}

/** One line of text and its button. */
export function TextForm({ label, exact, onInput, onSubmit, children, ...field }: Props) {
  function submit(event: Event) {
    event.preventDefault();
    onSubmit();
  }

  return (
    <form class="link-field" onSubmit={submit}>
      <label class="field">
        {label}
        <input
          class={exact ? "input mono" : "input"}
          autocapitalize={exact ? "off" : undefined}
          spellcheck={!exact}
          autocomplete="off"
          {...field}
          onInput={(event) => onInput(event.currentTarget.value)}
          onKeyDown={ignoreComposingEnter}
          onFocus={(event) => field.autofocus && event.currentTarget.select()}
        />
      </label>
      {children}
    </form>
  );
}
