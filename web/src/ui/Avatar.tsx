import type { Member } from "../protocol";
import "./Avatar.css";

/** A member's initial on a colour that follows from their id. */
export function Avatar({ member }: { member: Member }) {
  const hue = [...member.id].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 360, 0);
  return <span class="avatar" style={{ "--hue": hue }} data-initial={[...member.name][0]} aria-hidden="true" />;
}
