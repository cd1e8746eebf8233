import type { Poll } from "../protocol";
import { useSession } from "../room/session";
import { Button } from "../ui/Button";
import { PollCard } from "./PollCard";

/** The poll as a member takes part in it. */
export function Ballot({ poll, onDismiss }: { poll: Poll; onDismiss: () => void }) {
  const { you, hosting, send } = useSession();
  const vote = (choice: string) => send({ type: "vote", choice, poll: poll.id });
  const cancel = () => send({ type: "poll_cancel" });

  function footer() {
    if (hosting && (poll.open || poll.repeat)) {
      return (
        <div class="button-row">
          <Button look="primary" unavailable={!poll.open} onClick={() => send({ type: "poll_close", poll: poll.id })}>
            {poll.kind === "predict" ? "Close and reveal" : poll.repeat ? "Play and stop" : "Close and play"}
          </Button>
          <Button onClick={cancel}>Cancel</Button>
        </div>
      );
    }
    if (poll.open) {
      return (
        <p class="muted small">
          {you.vote ? "Your vote is in. You can still change it." : "Pick one. Nobody sees which you chose."}
        </p>
      );
    }
    if (poll.repeat) return null;
    return (
      <Button look="small" onClick={hosting ? cancel : onDismiss}>
        {hosting ? "Put the result away" : "Done"}
      </Button>
    );
  }

  return (
    <PollCard poll={poll} vote={you.vote} onVote={vote}>
      {footer()}
    </PollCard>
  );
}
