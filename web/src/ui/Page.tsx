import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Logo } from "./Logo";
import { ThemeToggle } from "./ThemeToggle";
import "./Page.css";

interface Props {
  /** Goes before the product's name in the tab. */
  title?: string;
  narrow?: boolean;
  children: ComponentChildren;
}

/** The frame of a page outside any room. */
export function Page({ title, narrow, children }: Props) {
  useEffect(() => {
    document.title = title ? `${title} · gridroom` : "gridroom";
  }, [title]);

  return (
    <div class="site">
      <header class="site-header">
        <Logo />
        <ThemeToggle />
      </header>
      <main class={narrow ? "site-main site-narrow" : "site-main"}>{children}</main>
      <footer class="site-footer muted small">
        <span>No accounts, no tracking, nothing to install.</span>
        <span class="row">
          <a href="compare">Find a bug in my program</a>
          <a href="check">Check this device</a>
        </span>
      </footer>
    </div>
  );
}
