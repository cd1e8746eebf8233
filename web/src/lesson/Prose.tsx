import "./Prose.css";

const FENCE = /^```\n([\s\S]*?)\n```$/m;
const SPAN = /(`[^`\n]+`|\*\*[^*\n]+\*\*|\B\*[^*\s][^*\n]*\*\B)/;
/** A run of list items, or a small heading. */
const BLOCK = /^((?: *(?:[-*+]|\d+[.)]) .*\n?)+|#{3,6} .*)/m;
const ITEM_MARK = /^ *([-*+]|\d+[.)]) /;

/** A lesson's words: paragraphs, lists, code, bold and italics. Tags, links and images stay the text that they are. */
export function Prose({ text }: { text: string }) {
  if (!text) return null;
  return (
    <div class="prose" dir="auto">
      {text.split(FENCE).map((part, index) => (index % 2 ? <pre translate={false}>{part}</pre> : blocks(part)))}
    </div>
  );
}

function blocks(text: string) {
  return text.split(BLOCK).map((part, index) => {
    if (index % 2 === 0) return part.split(/\n{2,}/).map((words) => words.trim() && <p>{spans(words.trim())}</p>);
    if (part.startsWith("#")) return <p class="prose-heading">{spans(part.replace(/^#+ /, ""))}</p>;
    const lines = part.trimEnd().split("\n");
    const items = lines.map((line) => <li>{spans(line.replace(ITEM_MARK, ""))}</li>);
    const first = Number.parseInt(part, 10);
    return Number.isNaN(first) ? <ul>{items}</ul> : <ol start={first}>{items}</ol>;
  });
}

export function spans(text: string) {
  return text.split(SPAN).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("`")) return <code translate={false}>{part.slice(1, -1)}</code>;
    return part.startsWith("**") ? <strong>{part.slice(2, -2)}</strong> : <em>{part.slice(1, -1)}</em>;
  });
}
