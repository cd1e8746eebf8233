import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";
import { useHeldBack } from "./taps";
import { ToastOutlet } from "./toast";
import "./Dialog.css";

export interface Closable {
  onClose: () => void;
}

interface Props extends Closable {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}

/** The open dialogs in which nothing has been typed, chosen or pressed, each by the way to close it. */
const untouched = new Set<() => void>();

/** Closes the dialogs that hold nothing to lose, for something behind them that cannot wait. It reports whether all went. */
export function clearDialogs(): boolean {
  const all = document.querySelectorAll("dialog[open]").length === untouched.size;
  for (const close of untouched) close();
  return all;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  // The second half of the double click that opened it may land outside.
  const [justOpened] = useHeldBack(500);

  useLayoutEffect(() => {
    const dialog = element.current;
    const close = () => dialog?.close();
    dialog?.showModal();
    untouched.add(close);
    dialog?.addEventListener("input", () => untouched.delete(close));
    // After one of a game's downloads, opening the dialog again would give the next from a later step.
    dialog?.addEventListener("click", ({ target }) => (target as Element).closest("button") && untouched.delete(close));
    return () => {
      untouched.delete(close);
      // Closing, unlike removal, gives the focus back to whatever opened it.
      close();
    };
  }, []);

  return (
    <dialog
      ref={element}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={heading}
      // A wide one may hold a pasted level, which a stray click must not throw away.
      closedby={wide || justOpened ? "closerequest" : "any"}
      onClose={onClose}
    >
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <button type="button" class="btn ghost square" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      <div class="dialog-body">{children}</div>
      <ToastOutlet />
    </dialog>
  );
}
