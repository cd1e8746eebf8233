import { useEffect, useState } from "preact/hooks";
import { ApiError, errorMessage, previewLesson } from "../net/api";
import type { Preview } from "../protocol/lesson";

const TYPING_PAUSE_MS = 300;
const RETRY_MS = 3_000;

interface Previewed {
  /** The last one that came, which stays while the next is awaited. */
  preview?: Preview;
  /** The text that it is of. */
  of?: string;
  problem?: string;
}

/** Asks the server what a lesson looks like, once its text has stopped changing. */
export function useLessonPreview(text: string): Previewed {
  const [previewed, setPreviewed] = useState<Previewed>({});

  useEffect(() => {
    if (!text.trim()) return setPreviewed({});
    let current = true;
    let timer = setTimeout(ask, previewed.preview ? TYPING_PAUSE_MS : 0);
    async function ask() {
      try {
        const preview = await previewLesson(text);
        if (current) setPreviewed({ preview, of: text });
      } catch (error) {
        if (!current) return;
        setPreviewed((last) => ({ ...last, problem: errorMessage(error) }));
        if (!(error instanceof ApiError && error.code === "too_large")) timer = setTimeout(ask, RETRY_MS);
      }
    }
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [text]);

  return previewed;
}
