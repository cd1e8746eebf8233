import { useState } from "preact/hooks";
import { getExport } from "../net/api";
import { useSession } from "../session";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { useAction } from "../ui/useAction";
import { draftPath, drafts, newDraftId, saveDraft, titleOf } from "./drafts";

/** Appends the board as it stands to a draft, as a new step. */
export function AddPosition({ onClose }: Closable) {
  const session = useSession();
  const { game, poll, secrets } = session.state;
  const [kept] = useState(drafts);
  const [id, choose] = useState(kept[0]?.id ?? "");
  const [heading, setHeading] = useState("");
  const [addedTo, setAddedTo] = useState<string>();
  const adding = useAction();
  const asking = poll?.open && !!poll.command;

  async function add() {
    const level = await getExport(session, { format: "level" });
    const draft = drafts().find((each) => each.id === id) ?? { id: newDraftId(), text: "# My lesson" };
    // An open question is about this very board, so it comes too. Without the hidden cells its answer could differ.
    const follow = poll?.mark ? `, follow ${poll.mark.row} ${poll.mark.col}` : "";
    const question = asking && secrets !== "hidden" ? `${poll.kind}: ${poll.command}${follow}\n` : "";
    const step = `## ${heading.trim() || "What happens next?"}\n\n\`\`\`${game}\n${level.replace(/\n$/, "")}\n\`\`\`\n${question}`;
    if (!saveDraft({ id: draft.id, text: `${draft.text.replace(/\n+$/, "")}\n\n${step}` })) {
      throw new Error("This browser will not keep a draft. Download the level from “Take home” instead.");
    }
    setAddedTo(draft.id);
  }

  return (
    <Dialog title="Add this position to a lesson" onClose={onClose}>
      {addedTo ? (
        <>
          <p class="notice good" role="status">
            It is now the lesson's last step. The draft is kept in this browser.
          </p>
          <div class="button-row">
            <a class="btn primary" href={draftPath(addedTo)} target="_blank" rel="noopener">
              Open the lesson
            </a>
            <Button onClick={onClose}>Carry on here</Button>
          </div>
        </>
      ) : (
        <>
          {kept.length > 0 && (
            <label class="field">
              Lesson
              <select class="input" value={id} onChange={(event) => choose(event.currentTarget.value)}>
                {kept.map((draft) => (
                  <option key={draft.id} value={draft.id}>
                    {titleOf(draft)}
                  </option>
                ))}
                <option value="">A new lesson</option>
              </select>
            </label>
          )}
          <label class="field">
            The step's heading
            <input
              class="input"
              placeholder="What happens next?"
              value={heading}
              onInput={(event) => setHeading(event.currentTarget.value)}
            />
          </label>
          {secrets === "hidden" && (
            <p class="notice warn">
              What the game hides from you is left out
              {asking && ", and so is the question, whose answer may depend on it"}. To keep it, leave the seat before
              you add the position.
            </p>
          )}
          <Problem text={adding.problem} />
          <Button look="primary" icon="plus" onClick={() => adding.run(add)}>
            Add the step
          </Button>
        </>
      )}
    </Dialog>
  );
}
