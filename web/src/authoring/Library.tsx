import { useState } from "preact/hooks";
import { GameIcon } from "../board";
import { games } from "../games";
import { draftPath, drafts, saveDraft, titleOf } from "../lesson/drafts";
import { getGames } from "../net/api";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useLoaded } from "../ui/useLoaded";
import { EXAMPLES } from "./examples";

interface Props {
  onFile: (file: File) => void;
  /** Given in a dialog, which then also offers an empty lesson. */
  onChosen?: () => void;
  onDeleted: (id: string) => void;
}

/** The lessons at hand: the ready-made ones, this browser's drafts, or a file. Opening one never replaces a draft. */
export function Library({ onFile, onChosen, onDeleted }: Props) {
  const [kept, setKept] = useState(drafts);
  const served = useLoaded(getGames);
  // A built-in game is always there, but a program only if the admin has installed it.
  const examples = [...EXAMPLES]
    .map(([id, text]) => ({ id, text, game: id.replace(/-.*/, "") }))
    .filter(({ game }) => game in games || served?.some(({ name }) => name === game));

  function forget(id: string, title: string) {
    if (!confirm(`Delete the draft “${title}” from this browser?`)) return;
    saveDraft({ id, text: "" });
    setKept(drafts());
    onDeleted(id);
  }

  return (
    <section class={onChosen ? "stack lesson-library" : "card stack lesson-library"}>
      <h2>Ready to teach, in 20 minutes or less</h2>
      {examples.map(({ id, game, text }) => (
        <a key={id} class="btn" href={`lesson#example=${id}`} onClick={onChosen}>
          <GameIcon game={game} /> {titleOf({ text })}
        </a>
      ))}
      {kept.length > 0 && <h2>Your drafts</h2>}
      {kept.map(({ id, ...draft }) => (
        <div key={id} class="lesson-draft">
          <a class="btn" href={draftPath(id)} onClick={onChosen}>
            <Icon name="edit" /> <bdi>{titleOf(draft)}</bdi>
          </a>
          <Button icon="trash" label={`Delete ${titleOf(draft)}`} onClick={() => forget(id, titleOf(draft))} />
        </div>
      ))}
      <div class="row">
        <label class="btn small">
          <Icon name="upload" /> Open a file
          <input
            class="visually-hidden"
            type="file"
            onChange={({ currentTarget }) => {
              const file = currentTarget.files?.[0];
              if (file) onFile(file);
              currentTarget.value = "";
            }}
          />
        </label>
        {onChosen && (
          <Button
            look="small"
            icon="plus"
            onClick={() => {
              location.hash = "new";
              onChosen();
            }}
          >
            New lesson
          </Button>
        )}
      </div>
    </section>
  );
}
