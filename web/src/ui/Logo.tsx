import "./Logo.css";

/** The mark and name, as a link to the home page. */
export function Logo() {
  return (
    <a class="logo" href="./" aria-label="gridroom home">
      <svg viewBox="0 0 32 32" aria-hidden="true">
        <rect x="1" y="1" width="14" height="14" rx="4" fill="#f6bd3b" />
        <rect x="1" y="17" width="14" height="14" rx="4" fill="#3d9bd6" />
        <rect x="17" y="17" width="14" height="14" rx="4" fill="#ee6a55" />
        <g class="logo-face" stroke-linecap="round">
          <rect x="17" y="1" width="14" height="14" rx="4" fill="#5cc454" />
          <path d="M21 6v.5M27 6v.5" stroke="#17331d" stroke-width="2.6" />
          <path d="M21.5 10q2.5 2.4 5 0" fill="none" stroke="#17331d" stroke-width="1.4" />
        </g>
      </svg>
      <span class="logo-name">gridroom</span>
    </a>
  );
}
