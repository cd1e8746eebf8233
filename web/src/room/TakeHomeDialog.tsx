import { getExport, type RoomAccess } from "../net/api";
import { downloadText } from "../net/share";
import type { RoomState } from "../protocol";
import { roomPath } from "../routes";
import { Button } from "../ui/Button";
import { type Closable, Dialog } from "../ui/Dialog";
import { toastError } from "../ui/toast";
import { CopyRoom } from "./CopyRoom";
import { LinkField, LocalOnlyWarning, useShareBase } from "./share";

const FILES: { name: string; title: string; detail: string; query: Record<string, string> }[] = [
  { name: "level", title: "Level", detail: "The board as it stands now.", query: { format: "level" } },
  { name: "input", title: "Input", detail: "This game, as standard input.", query: { format: "input" } },
  {
    name: "output",
    title: "Expected output",
    detail: "What your program should print for that input.",
    query: { format: "transcript" },
  },
  {
    name: "start",
    title: "Starting level",
    detail: "The board that the input begins from.",
    query: { format: "level", at: "start" },
  },
];

export function TakeHomeDialog({ room, state, onClose }: Closable & { room: RoomAccess; state: RoomState }) {
  const base = useShareBase();

  const download = (name: string, query: Record<string, string>) =>
    getExport(room, query).then((text) => downloadText(`${state.game}-${name}.txt`, text), toastError);

  return (
    <Dialog title="Take it home" onClose={onClose}>
      <ul class="plain-list downloads">
        {FILES.map(({ name, title, detail, query }) => (
          <li key={name}>
            <p>
              <strong>{title}</strong>
              <span class="muted small">{detail}</span>
            </p>
            <Button
              icon="download"
              label={`Download the ${title.toLowerCase()}`}
              onClick={() => download(name, query)}
            />
          </li>
        ))}
      </ul>
      <div class="dialog-part">
        <h3>Watch it again</h3>
        {base && <LinkField label="Replay link" url={base.url + roomPath(room.code, "replay")} />}
        {base?.localOnly && <LocalOnlyWarning />}
      </div>
      <div class="dialog-part">
        <h3>Carry on by yourself</h3>
        <CopyRoom room={room} state={state} />
      </div>
    </Dialog>
  );
}
