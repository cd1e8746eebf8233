import { useEffect, useState } from "preact/hooks";
import { Icon } from "./Icon";

const storageKey = "gridroom.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

try {
  const stored = localStorage.getItem(storageKey);
  if (stored === "light" || stored === "dark") root.dataset.theme = stored;
} catch {
  // With storage blocked, the system's preference decides.
}

function isDark(): boolean {
  const chosen = root.dataset.theme;
  return chosen ? chosen === "dark" : systemIsDark.matches;
}

/** Switches between the light and dark themes, and remembers the choice. */
export function ThemeToggle() {
  const [dark, setDark] = useState(isDark);
  const label = dark ? "Use the light theme" : "Use the dark theme";

  useEffect(() => {
    const reread = () => setDark(isDark());
    systemIsDark.addEventListener("change", reread);
    return () => systemIsDark.removeEventListener("change", reread);
  }, []);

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
