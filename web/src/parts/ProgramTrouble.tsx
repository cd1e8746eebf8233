import { useEffect } from "preact/hooks";
import { fetchGames } from "../net/api";
import { useSession } from "../session";
import { Button } from "../ui/Button";

/** Says why a lecturer's own game cannot go on, and what can be done about it. */
export function ProgramTrouble({ removed, projected }: { removed: boolean; projected?: boolean }) {
  const { state, seq, hosting, seated, send } = useSession();

  // The game may instead have been installed since this page fetched the catalogue. A reload keeps the member's place.
  useEffect(() => {
    if (!removed) return;
    fetchGames().then(
      (games) => games.some(({ name }) => name === state.game) && location.reload(),
      // The connection meets the same trouble, and explains it.
      () => {},
    );
  }, [removed]);

  if (removed) {
    return (
      <p class="notice warn" role="alert">
        The game “{state.game}” has been removed from this server, so it cannot be played. Its history and marks are
        kept.
        {hosting && !projected && !state.parent && " You can change to another game."}
      </p>
    );
  }
  const mayRestart = !projected && (hosting || seated);
  return (
    <div class="notice warn stack">
      <p role="alert">
        This game's program has been changed, and no longer leads to this board, so play cannot go on from here.{" "}
        {mayRestart ? "A restart plays" : "The player or a host can restart, which plays"} the level on the new program.
      </p>
      {mayRestart && (
        <Button look="primary" icon="restart" heldFor="the change" onClick={() => send({ type: "restart", seq })}>
          Restart on the new program
        </Button>
      )}
    </div>
  );
}
