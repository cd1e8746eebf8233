import { useEffect } from "preact/hooks";

/** Keeps the screen on while wanted, where the browser can: over https, and not on a low battery. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const release = () => void lock?.then((held) => held?.release());
    // The browser takes the lock away whenever the page is hidden.
    function take() {
      release();
      if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
    }
    take();
    document.addEventListener("visibilitychange", take);
    return () => {
      document.removeEventListener("visibilitychange", take);
      release();
    };
  }, [wanted]);
}
