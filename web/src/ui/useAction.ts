import { useRef, useState } from "preact/hooks";
import { errorMessage } from "../net/api";

/** Runs one task at a time, so that a double click opens one room, and keeps the last failure's message. */
export function useAction() {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");

  async function run(task: () => unknown) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setProblem("");
    try {
      await task();
    } catch (error) {
      setProblem(errorMessage(error));
    }
    running.current = false;
    setBusy(false);
  }

  return { run, busy, problem, clear: () => setProblem("") };
}
