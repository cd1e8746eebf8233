import { Prose } from "../ui/Prose";

export function Note({ html }: { html?: string }) {
  if (!html) return null;
  return (
    <div class="lesson-note">
      <p class="eyebrow">Only hosts see this</p>
      <Prose html={html} />
    </div>
  );
}
