import { useSession } from "../session";
import { Button } from "../ui/Button";
import { useSounds } from "./sounds";

/** The switch for a match's sounds, which it also plays. A projector is nobody, so no turn is its own. */
export function SoundButton({ projector }: { projector?: boolean }) {
  const { state, me } = useSession();
  const { on, toggle } = useSounds(state.match, projector ? "" : me.id);
  return (
    <Button look="ghost" icon={on ? "sound" : "muted"} label="Sounds" data-sounds aria-pressed={on} onClick={toggle} />
  );
}
