import { useEffect, useState } from "preact/hooks";

const RETRY_MS = 3_000;

/** What load gives, once it has. It is for what a page cannot do without, so a failure is tried again. */
export function useLoaded<T>(load: () => Promise<T>): T | undefined {
  const [value, setValue] = useState<T>();

  useEffect(() => {
    let timer: number | undefined;
    const attempt = () =>
      load().then(setValue, () => {
        timer = self.setTimeout(attempt, RETRY_MS);
      });
    attempt();
    return () => clearTimeout(timer);
  }, [load]);

  return value;
}
