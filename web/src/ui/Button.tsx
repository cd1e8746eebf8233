import type { ButtonHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";
import { useHeldBack } from "./taps";
import { toastError } from "./toast";

const HELD_MS = 800;

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "class" | "disabled" | "icon" | "onClick"> {
  /** Classes to add to .btn, such as "primary small". */
  look?: string;
  icon?: IconName;
  /** Names a button that shows only its icon. */
  label?: string;
  /**
   * Unlike a disabled button it keeps the focus, so a keyboard user does not lose their place. As text it is the
   * reason, which a press shows.
   */
  unavailable?: boolean | string;
  /** Every press counts, as on a step or a zoom. Otherwise a double click is one press. */
  repeats?: boolean;
  /** For a button that can turn up under a finger: it waits a moment when it appears, and when this value changes. */
  heldFor?: string | number;
  /** The button takes no further press until a promise that this returns has settled. */
  onClick?: (event: MouseEvent) => unknown;
}

export function Button({ look = "", icon, label, unavailable, repeats, heldFor, onClick, children, ...rest }: Props) {
  const [busy, setBusy] = useState(false);
  const [held, prolong] = useHeldBack(heldFor === undefined ? 0 : HELD_MS, heldFor);
  const reason = typeof unavailable === "string" ? unavailable : "";

  function press(event: MouseEvent) {
    if (unavailable || held || busy) {
      event.preventDefault();
      if (reason) toastError(reason);
      else if (held) prolong();
      return;
    }
    const result = onClick?.(event);
    if (repeats || !(result instanceof Promise)) return;
    setBusy(true);
    result.finally(() => setBusy(false));
  }

  return (
    <button
      type="button"
      class={`btn ${look}${children ? "" : " square"}`}
      aria-label={label}
      title={reason || label}
      aria-disabled={!!unavailable || held || busy || undefined}
      data-brief={(!unavailable && (held || busy)) || undefined}
      data-repeats={repeats}
      onClick={press}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
