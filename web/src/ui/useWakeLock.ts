import { useEffect } from "preact/hooks";

/** Keeps the screen on while wanted, where the browser can: over https, and not on a low battery. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted) return;
    const over = new AbortController();
    let lock: WakeLockSentinel | undefined;
    let asking = false;
    async function take() {
      if (asking || document.hidden || (lock && !lock.released)) return;
      asking = true;
      lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
      asking = false;
      if (over.signal.aborted) void lock?.release();
    }
    void take();
    // The browser takes the lock away whenever the page is hidden, and Safari grants it only just after a tap or a key.
    for (const event of ["visibilitychange", "pointerup", "click", "keydown"]) {
      document.addEventListener(event, take, { capture: true, signal: over.signal });
    }
    return () => {
      over.abort();
      void lock?.release();
    };
  }, [wanted]);
}
