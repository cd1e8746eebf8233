import { useEffect, useRef, useState } from "preact/hooks";
import { concealed } from "../board";
import { type ApiError, errorMessage, previewLevel } from "../net/api";
import type { Board, LevelChoice } from "../protocol";

const TYPING_PAUSE_MS = 250;
const RETRY_MS = 2_000;
/** The failures that are no fault of the level's. */
const PASSING = ["offline", "unavailable", "rate_limited", "full"];

export interface Preview {
  /** The last board that could be built, which stays while the next is awaited or is wrong. */
  state?: Board;
  /** The same without its secrets, for someone who may be about to play it. */
  unspoilt?: Board;
  /** What is wrong with the level. */
  problem?: string;
  /** Why the server has given no verdict. It is being asked again. */
  delay?: string;
}

/** Asks the server what a choice looks like, once the choice has stopped changing. */
export function usePreview(choice: LevelChoice | undefined): Preview {
  const [preview, setPreview] = useState<Preview>({});
  const asked = useRef(false);

  useEffect(() => {
    if (!choice) return setPreview({});
    let current = true;
    const ask = (): Promise<unknown> =>
      previewLevel(choice).then(
        ({ state }) => current && setPreview({ state, unspoilt: concealed(state) }),
        (error: ApiError) => {
          if (!current) return;
          const passing = !error.code || PASSING.includes(error.code);
          const outcome = passing
            ? { delay: "The server is not answering. Trying again…" }
            : { problem: errorMessage(error) };
          setPreview(({ state, unspoilt }) => ({ state, unspoilt, ...outcome }));
          if (passing) timer = setTimeout(ask, RETRY_MS);
        },
      );
    let timer = setTimeout(ask, asked.current ? TYPING_PAUSE_MS : 0);
    asked.current = true;
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(choice)]);

  return choice ? preview : {};
}
