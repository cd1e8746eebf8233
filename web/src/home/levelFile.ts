/** The server's limit on a request's body, doubled for UTF-16. */
const LARGEST_FILE = 256 * 1024;

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Without a byte-order mark, the zero half of an ASCII character gives UTF-16 away.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}

/** A level file's text, in whichever encoding an editor or a spreadsheet saved it. */
export async function readLevelFile(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) throw new Error(`The file ${file.name} is too large to be a level.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  if (text.includes("\0")) throw new Error(`The file ${file.name} is not plain text. Save the level as .txt or .csv.`);
  if (!text.trim()) throw new Error(`The file ${file.name} is empty.`);
  return text;
}
