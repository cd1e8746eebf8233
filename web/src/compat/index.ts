// Gets a browser ready for the pages, before anything is rendered.
import { OLDEST } from "./oldest.js";
import "./compat.css";

const VERSIONS = [
  // Every browser on iOS is Safari inside.
  [/(?:iPhone|CPU) OS (\d+)_/, OLDEST.safari_ios],
  [/Chrome\/(\d+)/, OLDEST.chrome],
  [/Firefox\/(\d+)/, OLDEST.firefox],
] as const;

export async function prepareBrowser(): Promise<void> {
  const notice = document.querySelector(".too-old");
  // The page is still tried, since much of it may work.
  if (VERSIONS.some(([pattern, oldest]) => Number(navigator.userAgent.match(pattern)?.[1]) < oldest)) {
    notice?.removeAttribute("hidden");
  } else if (CSS.supports("aspect-ratio", "1")) {
    notice?.remove();
  }
  const needed = [[].at, [].findLast, [].findLastIndex, Object.hasOwn, document.createElement("dialog").showModal];
  if (!needed.every(Boolean)) await import("./polyfills");
}
