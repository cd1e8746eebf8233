import { useEffect } from "preact/hooks";

/**
 * What others do can take away the very button that has the focus, as when a poll closes. The focus then goes
 * to the element marked data-focus-home, so that a keyboard or a screen reader does not start over from the top.
 */
export function useKeptFocus(): void {
  useEffect(() => {
    let focused: Element | null = document.activeElement;
    const note = () => {
      focused = document.activeElement;
    };
    const observer = new MutationObserver(() => {
      if (focused?.isConnected || document.activeElement !== document.body) return;
      document.querySelector<HTMLElement>("[data-focus-home]")?.focus({ preventScroll: true });
    });
    observer.observe(document.body, { childList: true, subtree: true });
    addEventListener("focusin", note);
    return () => {
      observer.disconnect();
      removeEventListener("focusin", note);
    };
  }, []);
}
