import { useEffect, useRef, useState } from "preact/hooks";
import { concealed } from "../board";
import { errorMessage, previewLevel } from "../net/api";
import type { Board, LevelChoice } from "../protocol";

const TYPING_PAUSE_MS = 250;

export interface Preview {
  /** The last board that could be built, which stays while the next is awaited or is wrong. */
  state?: Board;
  /** The same without its secrets, for someone who may be about to play it. */
  unspoilt?: Board;
  problem?: string;
}

/** Asks the server what a choice looks like, once the choice has stopped changing. */
export function usePreview(choice: LevelChoice | undefined): Preview {
  const [preview, setPreview] = useState<Preview>({});
  const asked = useRef(false);

  useEffect(() => {
    if (!choice) return setPreview({});
    let current = true;
    const ask = () =>
      previewLevel(choice).then(
        ({ state }) => current && setPreview({ state, unspoilt: concealed(state) }),
        (error) => current && setPreview((last) => ({ ...last, problem: errorMessage(error) })),
      );
    const timer = setTimeout(ask, asked.current ? TYPING_PAUSE_MS : 0);
    asked.current = true;
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(choice)]);

  return choice ? preview : {};
}
