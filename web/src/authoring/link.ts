// A lesson travels in its link's fragment, which no server or proxy stores, deflated so that it fits in a slide.
import { deflateSync, inflateSync } from "fflate";

const LONGEST_LESSON = 128 * 1024;
const DAMAGED = "This lesson's link is incomplete or damaged. Copy the whole of it again, or open the lesson's file.";

/** The path of the page that shows a lesson and starts it, relative to the base. */
export function lessonPath(text: string): string {
  const packed = Array.from(deflateSync(new TextEncoder().encode(text), { level: 9 }), (byte) =>
    String.fromCharCode(byte),
  );
  // It ends in a letter, because mail and chat programs leave a last hyphen out of a link.
  return `lesson#z=${btoa(packed.join("")).replace(/\+/g, "-").replace(/\//g, "_").replace(/=+$/, "")}.md`;
}

/** The text of the link's "z". Whatever a mail program has wrapped in or hung on is left out. */
export function unpack(z: string): string {
  try {
    const base64 = z.replace(/\..*/s, "").replace(/[^\w-]/g, "");
    const packed = Uint8Array.from(atob(base64.replace(/-/g, "+").replace(/_/g, "/")), (char) => char.charCodeAt(0));
    // One byte past the limit is enough for the server to say that the lesson is too long.
    const text = new TextDecoder().decode(inflateSync(packed, { out: new Uint8Array(LONGEST_LESSON + 1) }));
    if (packed.length > 0 && !text.includes("\0")) return text;
  } catch {
    // Every kind of damage has the same cure.
  }
  throw new Error(DAMAGED);
}
