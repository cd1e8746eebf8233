import { useMemo } from "preact/hooks";

const ring = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

/** Stroked paths on a 24 by 24 grid. */
const paths = {
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  left: "M19 12H5M11 6l-6 6 6 6",
  right: "M5 12h14M13 6l6 6-6 6",
  check: "M5 13l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  play: "M8 5l11 7-11 7z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  eye: "M2 12q10-13 20 0q-10 13-20 0M10 12a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  users:
    "M5.5 8a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M2.5 20a6.5 5.5 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18 15a6 5.5 0 0 1 3.5 5",
  screen: "M3 4h18v12H3zM12 16v4M8 20h8",
  target: "M5 12a7 7 0 1 0 14 0a7 7 0 1 0-14 0M12 2v5M12 17v5M2 12h5M17 12h5",
  restart: "M4.5 13a7.6 7.6 0 1 0 1.8-6L4 9.5M4 4.5v5h5",
  clock: `${ring}M12 7v5l3 2`,
  alert: `${ring}M12 7.5v5M12 16.4v.1`,
  pause: "M8 5v14M16 5v14",
  undo: "M4 9h10.5a5.5 5.5 0 0 1 0 11H9M8.5 4.5L4 9l4.5 4.5",
  history: "M3.5 13.5a8.6 8.6 0 1 0 1.6-6.7L3 9M3 4.5V9h4.5M12 8v4.5l3 1.5",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  poll: "M5 20v-7M12 20V4M19 20V9",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  settings: "M3 7h10M19 7h2M3 17h2M11 17h10M13 7a3 3 0 1 0 6 0a3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v3h4M20 14v-.1M14 20h.1M20 20h-2",
  hand: "M8 14V5M12 11V3M16 11V4.5M20 8v7a6.5 6.5 0 0 1-12 3.5L4 12",
  gamepad: "M7 7h10q4 0 5 9c.3 4-4 4-6 0H8c-2 4-6.3 4-6 0q1-9 5-9M6.5 11.5h3M8 10v3M16 11.5h.1",
  first: "M6 5v14M18 6l-6 6 6 6",
  last: "M18 5v14M6 6l6 6-6 6",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 6M17 6h4q0 5-4 6M12 15v5M8 20h8",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  star: "M12 3l2.8 5.9 6.2.8-4.6 4.4 1.2 6.4-5.6-3.1-5.6 3.1 1.2-6.4L3 9.7l6.2-.8z",
  more: "M4.5 12h1M11.5 12h1M18.5 12h1",
  sun: "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M19 5l-1.4 1.4M5 19l1.4-1.4M19 19l-1.4-1.4",
  sound: "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18 6.5a7.5 7.5 0 0 1 0 11",
  muted: "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4A7 7 0 0 0 20 14.5z",
  help: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.5M12 16.7v.1",
};

export type IconName = keyof typeof paths;

/** A decorative icon in the text's colour and size. */
export function Icon({ name }: { name: IconName }) {
  // A room has dozens, and is rendered again for every move.
  return useMemo(
    () => (
      <svg
        class="icon"
        viewBox="0 0 24 24"
        fill="none"
        stroke="currentColor"
        stroke-width="2.2"
        stroke-linecap="round"
        stroke-linejoin="round"
        aria-hidden="true"
      >
        <path d={paths[name]} />
      </svg>
    ),
    [name],
  );
}
