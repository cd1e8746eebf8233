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

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  // The second half of the double click that opened it may land outside.
  const [justOpened] = useHeldBack(500);

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing, unlike removal, gives the focus back to whatever opened it.
    return () => dialog?.close();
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
