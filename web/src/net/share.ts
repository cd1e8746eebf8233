import { getInfo } from "./api";
import { pageUrl } from "./routes";

export interface ShareBase {
  /** Ends in a slash. */
  url: string;
  /** The address works on this computer alone, so the page must warn before anyone shares it. */
  localOnly: boolean;
}

const isLoopback = (url: string) =>
  /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);

/** The address that other people's devices should use. */
export async function shareBase(): Promise<ShareBase> {
  const own = pageUrl(".").href;
  const info = await getInfo();
  const reachable = [info.public_url, own, info.lan_url].find((url) => url && !isLoopback(url));
  return { url: reachable ?? own, localOnly: !reachable };
}

/** Copies the text and reports whether that worked. Call it from a click. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http has no navigator.clipboard.
    return copyBySelection(text);
  }
}

function copyBySelection(text: string): boolean {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  Object.assign(field.style, { position: "fixed", top: "0", opacity: "0" });
  // Outside an open modal dialog nothing can be selected.
  (focused?.closest("dialog") ?? document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

export function downloadText(fileName: string, text: string | Blob, type = "text/plain"): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  // Some browsers read the blob only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
