// A lesson's words arrive as HTML that the server drew from its one reading of the Markdown. It escapes
// all text and writes no link, image or script, so nothing but a lesson's `html` fields may be given to these.
import "./Prose.css";

/** Paragraphs, lists, tables and code. */
export function Prose({ html }: { html?: string }) {
  if (!html) return null;
  return <div class="prose" dir="auto" dangerouslySetInnerHTML={{ __html: html }} />;
}

/** The words of a heading. */
export function Words({ html }: { html: string }) {
  return <span dangerouslySetInnerHTML={{ __html: html }} />;
}

/** Whether it has something that needs the width to be read: a block of code, or a table. */
export const needsWidth = (html = "") => /<(pre|table)/.test(html);
