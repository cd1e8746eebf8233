import { useContext, useState } from "preact/hooks";
import { MiniBoard } from "../board";
import { Ballot } from "../poll/Ballot";
import { ClassContext, SessionContext } from "../session";
import { onDemand } from "../ui/onDemand";

const PollBoard = onDemand(async () => (await import("../poll/PollBoard")).PollBoard);

/** A poll on the main board, for those who are looking at a group's instead. Only a program opens one then. */
export function ClassPoll() {
  const session = useContext(ClassContext);
  const [dismissed, dismiss] = useState<number>();
  const poll = session?.state.breakout && session.state.poll;
  if (!session || !poll || poll.id === dismissed) return null;
  return (
    <SessionContext.Provider value={session}>
      <section class="class-poll" aria-label="A question about the main board">
        <h2 class="eyebrow">About the main board</h2>
        {poll.mark ? <PollBoard key={poll.id} poll={poll} /> : <MiniBoard board={session.state} />}
        <Ballot poll={poll} onDismiss={() => dismiss(poll.id)} />
      </section>
    </SessionContext.Provider>
  );
}
