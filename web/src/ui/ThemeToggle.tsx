import { useState } from "preact/hooks";
import { Icon } from "./Icon";

const storageKey = "gridroom.theme";
const root = document.documentElement;

try {
  const stored = localStorage.getItem(storageKey);
  if (stored === "light" || stored === "dark") root.dataset.theme = stored;
} catch {
  // With storage blocked, the system's preference decides.
}

function isDark(): boolean {
  const chosen = root.dataset.theme;
  return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

/** Switches between the light and dark themes, and remembers the choice. */
export function ThemeToggle() {
  const [dark, setDark] = useState(isDark);
  const label = dark ? "Use the light theme" : "Use the dark theme";

  function toggle() {
    const theme = dark ? "light" : "dark";
    root.dataset.theme = theme;
    setDark(!dark);
    try {
      localStorage.setItem(storageKey, theme);
    } catch {
      // The choice then lasts as long as the page.
    }
  }

  return (
    <button type="button" class="btn ghost square" aria-label={label} title={label} onClick={toggle}>
      <Icon name={dark ? "sun" : "moon"} />
    </button>
  );
}
