import { call } from "./api";

/** The server's limit. A browser that is cut off mid-upload would report it as a network failure. */
const LARGEST_FILE = 256 * 1024;

/** A file's text, in whichever encoding it was saved. The server decodes it, as it does for the command line. */
export async function readTextFile(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) throw new Error(`The file ${file.name} is too large: the limit is 256 KiB.`);
  const text = await (await call("text", { body: file })).text();
  if (!text.trim()) throw new Error(`The file ${file.name} is empty.`);
  return text;
}
