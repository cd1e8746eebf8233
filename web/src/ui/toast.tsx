import { useEffect, useState } from "preact/hooks";
import { errorMessage } from "../net/api";
import { Icon } from "./Icon";
import "./toast.css";

const SHOWN_MS = 5_000;

const ICONS = { good: "check", info: "alert", bad: "alert" } as const;

interface Toast {
  text: string;
  tone: keyof typeof ICONS;
  /** Absent if it came to a hidden tab, where it waits to be read. */
  until?: number;
}

/** The last outlet shows the toast: a modal dialog covers the page's, and hides it from screen readers. */
const outlets: ((toast?: Toast) => void)[] = [];
let latest: Toast | undefined;

function put(next?: Toast): undefined {
  latest = next;
  for (const outlet of outlets) outlet(outlet === outlets.at(-1) ? next : undefined);
}

const say = (text: string, tone: Toast["tone"]) =>
  put({ text, tone, until: document.hidden ? undefined : performance.now() + SHOWN_MS });

export const toast = (text: string) => say(text, "good");

/** For what has been taken away, or is neither good nor bad. */
export const toastNews = (text: string) => say(text, "info");

/** Takes down a toast that what has happened since may have made untrue. */
export const clearToast = () => put();

export const toastError = (error: unknown) => say(errorMessage(error), "bad");

export function ToastOutlet() {
  const [shown, show] = useState<Toast>();

  useEffect(() => {
    outlets.push(show);
    return () => {
      const showing = outlets.at(-1) === show;
      outlets.splice(outlets.indexOf(show), 1);
      // News that came as a dialog closed has yet to be read. A refusal was about the dialog, and goes with it.
      if (showing) put(latest?.tone === "bad" ? undefined : latest);
    };
  }, []);

  useEffect(() => {
    if (!shown) return;
    if (shown.until === undefined) {
      const sayAgain = () => latest === shown && say(shown.text, shown.tone);
      document.addEventListener("visibilitychange", sayAgain);
      return () => document.removeEventListener("visibilitychange", sayAgain);
    }
    // The timer may fire just after a newer toast has come, and must leave that one alone.
    const timer = setTimeout(() => latest === shown && put(), shown.until - performance.now());
    return () => clearTimeout(timer);
  }, [shown]);

  return (
    <div class="toast-outlet" role="alert">
      {shown && (
        // biome-ignore lint/a11y/useKeyWithClickEvents: it covers nothing from a keyboard, and goes by itself
        <p class={`toast ${shown.tone}`} onClick={clearToast}>
          <Icon name={ICONS[shown.tone]} />
          {shown.text}
        </p>
      )}
    </div>
  );
}
