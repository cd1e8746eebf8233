import { useSendAndClose, useSession } from "../session";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { counted } from "../words";

const SIZES = ["Alone", "In pairs", "In threes", "In fours"];

export function BreakoutDialog({ onClose }: Closable) {
  const { presence } = useSession();
  const open = useSendAndClose(onClose);

  return (
    <Dialog title="Send the class off" onClose={onClose}>
      <p class="muted">
        Each group gets its own copy of this position to play and edit. You see all their boards live, and call everyone
        back when you are ready. {counted(presence.count, "person is", "people are")} here, hosts included.
      </p>
      <div class="tiles four">
        {SIZES.map((label, index) => (
          <Button key={label} onClick={() => open({ type: "breakout_open", size: index + 1 })}>
            <span class="tile-number" aria-hidden="true">
              {index + 1}
            </span>
            {label}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
