import type { Member } from "../protocol";
import "./Avatar.css";

/** A member's initial on a colour that follows from their id, unless they come with one. */
export function Avatar({ member }: { member: Member & { hue?: number } }) {
  const hue = member.hue ?? [...member.id].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 360, 0);
  // A letter with its marks, a flag, or an emoji with its joined parts.
  const initial = member.name.match(/^(\p{RI}{2}|.(\p{M}|\p{EMod}|\u200d.)*)/u)?.[0];
  return <span class="avatar" style={{ "--hue": hue }} data-initial={initial} aria-hidden="true" />;
}
