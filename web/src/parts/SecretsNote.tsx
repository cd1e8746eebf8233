import type { RoomState } from "../protocol";

/** Secrets are kept from a member, not from a person, so this says when a second tab would get round them. */
export function SecretsNote({ state }: { state: RoomState }) {
  const { editing, show_secrets, allow_copies } = state.settings;
  const ways = [
    editing === "open" && "anyone may edit",
    show_secrets && "watchers see them",
    allow_copies && "copies are allowed",
  ].filter(Boolean);
  if (!state.secrets || state.status !== "playing" || ways.length === 0) return null;
  return (
    <p class="notice warn">
      The player could look at the hidden cells from a second tab, because {ways.join(" and ")}.
    </p>
  );
}
