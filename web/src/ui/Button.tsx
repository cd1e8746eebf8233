import type { ButtonHTMLAttributes } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "class" | "disabled" | "icon"> {
  /** Classes to add to .btn, such as "primary small". */
  look?: string;
  icon?: IconName;
  /** Names a button that shows only its icon. */
  label?: string;
  /** Unlike a disabled button it keeps the focus, so a keyboard user does not lose their place. */
  unavailable?: boolean;
}

export function Button({ look = "", icon, label, unavailable, onClick, children, ...rest }: Props) {
  return (
    <button
      type="button"
      class={`btn ${look}${children ? "" : " square"}`}
      aria-label={label}
      title={label}
      aria-disabled={unavailable || undefined}
      onClick={unavailable ? undefined : onClick}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
