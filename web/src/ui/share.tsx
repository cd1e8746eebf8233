import { copyText, shareBase } from "../net/share";
import { Button } from "./Button";
import { toast, toastError } from "./toast";
import { useLoaded } from "./useLoaded";

/** Where other devices reach this server, once that is known. */
export const useShareBase = () => useLoaded(shareBase);

export async function copyLink(url: string): Promise<void> {
  if (await copyText(url)) toast("Link copied");
  else toastError("This browser would not copy the link.");
}

export function LinkField({ label, url }: { label: string; url: string }) {
  return (
    <div class="link-field">
      <input class="input" aria-label={label} readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
      <Button look="primary" icon="copy" aria-label={`Copy the ${label.toLowerCase()}`} onClick={() => copyLink(url)}>
        Copy
      </Button>
    </div>
  );
}

/** The code in two halves that are easy to read out. Copying it gives no space. */
export function RoomCode({ code }: { code: string }) {
  return (
    <span class="room-code">
      <span>{code.slice(0, 3)}</span>
      {code.slice(3)}
    </span>
  );
}

export function LocalOnlyWarning() {
  return (
    <p class="notice warn">
      Only this computer can open this address. For phones and other devices, let the server listen on the network, or
      start it with <code>--public-url</code>.
    </p>
  );
}
