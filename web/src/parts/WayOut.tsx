import { useSession } from "../session";
import { Button } from "../ui/Button";

/** What a player can do about a game that has gone wrong, without waiting for a host. */
export function WayOut() {
  const { state, seq, outlook, presence, hosting, send } = useSession();
  // A challenge's board is meant to be unwinnable until the right edits are made.
  // Nor was the board of a lesson's question made for winning.
  const asked = ["predict", "where", "choice"].includes(state.lesson?.activity ?? "");
  const barred = state.edited && !state.challenge && !asked && outlook?.winnable === "no";
  const alone = !hosting && presence.hosts_away && state.can_undo && !state.challenge && state.lesson?.pace !== "own";
  if (!barred && !alone) return null;
  return (
    <>
      {barred && (
        <p class="notice bad" role="status">
          As it has been edited, this board cannot be won{outlook.reason ? `: ${outlook.reason}` : ""}.
        </p>
      )}
      <div class="button-row">
        {alone && (
          <Button look="ghost small" icon="restart" heldFor="the player" onClick={() => send({ type: "restart", seq })}>
            Start again
          </Button>
        )}
        {barred && <WithoutEdits look="small" />}
      </div>
    </>
  );
}

/** Goes back to the level as it was loaded, if it has been edited since. */
export function WithoutEdits({ look }: { look?: string }) {
  const { state, seq, send } = useSession();
  if (!state.edited) return null;
  return (
    <Button look={look} icon="undo" heldFor="the player" onClick={() => send({ type: "restart", seq, unedited: true })}>
      Start without the edits
    </Button>
  );
}
