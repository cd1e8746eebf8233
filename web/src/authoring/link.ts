// A lesson travels in its link's fragment, which no server or proxy stores, deflated so that it fits in a slide.
import { deflateSync, inflateSync } from "fflate";
import { checksum } from "../setup/levelLink";

const LONGEST_LESSON = 128 * 1024;
const DAMAGED = "This lesson's link is incomplete or damaged. Copy the whole of it again, or open the lesson's file.";

/** Deflate has no check of its own, so a link that lost a character could open as another text. */
const sumOf = (base64: string) => checksum(new URLSearchParams({ z: base64 }));

/** The path of the page that shows a lesson and starts it, relative to the base. */
export function lessonPath(text: string): string {
  const packed = Array.from(deflateSync(new TextEncoder().encode(text), { level: 9 }), (byte) =>
    String.fromCharCode(byte),
  );
  const base64 = btoa(packed.join("")).replace(/\+/g, "-").replace(/\//g, "_").replace(/=+$/, "");
  // It ends in a letter, because mail and chat programs leave a last hyphen out of a link.
  return `lesson#z=${base64}.${sumOf(base64)}.md`;
}

/** The text of the link's "z". Whatever a mail program has wrapped in or hung on is left out. One made by hand needs no sum. */
export function unpack(z: string): string {
  try {
    const base64 = z.replace(/\..*/s, "").replace(/[^\w-]/g, "");
    const [, sum] = /^[^.]*\.(\w+)\.m/.exec(z.replace(/[^\w.-]/g, "")) ?? [];
    if (sum && sum !== "md" && sum !== sumOf(base64)) throw new Error(DAMAGED);
    const packed = Uint8Array.from(atob(base64.replace(/-/g, "+").replace(/_/g, "/")), (char) => char.charCodeAt(0));
    // One byte past the limit is enough for the server to say that the lesson is too long.
    const text = new TextDecoder().decode(inflateSync(packed, { out: new Uint8Array(LONGEST_LESSON + 1) }));
    if (packed.length > 0 && !text.includes("\0")) return text;
  } catch {
    // Every kind of damage has the same cure.
  }
  throw new Error(DAMAGED);
}
