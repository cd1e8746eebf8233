import { useEffect, useState } from "preact/hooks";
import { errorMessage } from "../net/api";
import { Icon } from "./Icon";
import "./toast.css";

const SHOWN_MS = 5_000;

interface Toast {
  text: string;
  tone: "good" | "bad";
}

/** The last outlet shows the toast: a modal dialog covers the page's, and hides it from screen readers. */
const outlets: ((toast: Toast) => void)[] = [];

export const toast = (text: string) => outlets.at(-1)?.({ text, tone: "good" });

export function toastError(error: unknown): undefined {
  outlets.at(-1)?.({ text: errorMessage(error), tone: "bad" });
}

export function ToastOutlet() {
  const [shown, show] = useState<Toast>();

  useEffect(() => {
    outlets.push(show);
    return () => void outlets.splice(outlets.indexOf(show), 1);
  }, []);

  useEffect(() => {
    // The timer may fire just after a newer toast has come, and must leave that one alone.
    const timer = setTimeout(() => show((latest) => (latest === shown ? undefined : latest)), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);

  return (
    <div class="toast-outlet" role="alert">
      {shown && (
        <p class={`toast ${shown.tone}`}>
          <Icon name={shown.tone === "good" ? "check" : "alert"} />
          {shown.text}
        </p>
      )}
    </div>
  );
}
