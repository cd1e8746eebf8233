import type { ComponentChildren } from "preact";

/** The panel that goes with the board. It takes the focus when a focused control goes away. */
export function Controls({ children }: { children: ComponentChildren }) {
  return (
    <div class="room-controls" tabIndex={-1} data-focus-home>
      {children}
    </div>
  );
}
