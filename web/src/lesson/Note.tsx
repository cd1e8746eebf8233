import { Prose } from "./Prose";

export function Note({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <div class="lesson-note">
      <p class="eyebrow">Only hosts see this</p>
      <Prose text={text} />
    </div>
  );
}
