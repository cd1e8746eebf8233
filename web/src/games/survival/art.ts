import { face, footShadow, heart, ink, joinedWall } from "../../art/parts";
import { box, fill, line, outlined, oval, placed, type Sprite, variant, wholeCell } from "../../art/shapes";
import type { GameArt, Site } from "../../art/types";

const mown: Sprite = [fill(wholeCell, "#c3e28d")];
const lush: Sprite = [fill(wholeCell, "#b8da81")];
const grass = ({ row, col }: Site) => ((row + col) % 2 ? lush : mown);

// Chosen by place alone, so that a hidden mine's cell looks like any other.
const meadow: Sprite[] = [
  [],
  [],
  [line("M18 46v-7M18 46l-5-5M18 46l5-5", "#92bf5e")],
  [line("M44 24v-6M44 24l-4-4M44 24l4-4M22 50l-2-5M22 50l3-4", "#92bf5e")],
  [line("M42 48l-2-5M42 48l3-4", "#92bf5e")],
  [
    fill(oval(17, 18, 2.2) + oval(23, 18, 2.2) + oval(20, 15, 2.2) + oval(20, 21, 2.2), "#fffef5"),
    fill(oval(20, 18, 1.7), "#f6bd3b"),
  ],
];

const leafRight = (x: number, y: number) => `M${x} ${y}q0-9 10-9q0 9-10 9z`;
const leafLeft = (x: number, y: number) => `M${x} ${y}q0-8-9-8q0 8 9 8z`;
const sprig = (x: number, y: number) => leafLeft(x, y + 1) + leafRight(x, y);
const hedge = joinedWall({
  top: "#2f7d4b",
  rim: "#55a862",
  front: "#1b5236",
  radius: 15,
  topDetail: [
    fill(sprig(43, 22) + leafLeft(16, 39) + leafRight(20, 29), "#256b40"),
    fill(sprig(19, 18) + sprig(35, 39) + leafRight(48, 35), "#4a9f5c"),
    fill(leafRight(19, 18) + leafRight(35, 39), "#68b96c"),
  ],
  frontDetail: [fill(leafLeft(19, 58) + leafRight(26, 60) + leafRight(43, 58), "#256542")],
});

const mine: Sprite = [
  line("M32 11v44M10 33h44M16.5 17.5l31 31M47.5 17.5l-31 31", ink, 5),
  outlined(oval(32, 33, 16.5), "#454456", ink),
  line("M21 30q2-7 9-8", "#9595ab", 2.6),
  outlined(oval(32, 33, 5.5), "#ff5a47", ink, 1.5),
  fill(oval(33.5, 31.5, 1.6), "#ffe0d6"),
];

const violet = "#6a3fc0";
const secretMine: Sprite = [
  fill(box(5, 5, 54, 54, 10), "#f4edffcc"),
  line("M5 15q0-10 10-10M27 5h10M5 27v10M5 49q0 10 10 10M27 59h10M49 59q10 0 10-10M59 27v10", violet, 2.4),
  ...placed(mine, 30, 34, 0.72),
  fill(oval(52, 12, 11), violet),
  line("M45 10q7 7 14 0M47.5 13l-2 3M52 14v3.5M56.5 13l2 3", "#fff", 1.8),
];

const kit: Sprite = [
  fill(oval(32, 53, 23, 4), "#00000030"),
  line("M24 19v-4q0-3 3-3h10q3 0 3 3v4", ink, 3),
  outlined(box(10, 18, 44, 34, 7), "#e5483c", ink),
  line("M16 23h32", "#ff8d7e"),
  line("M32 28v16M24 36h16", "#fff", 6.5),
];

const finishFlag: Sprite = [
  outlined(oval(32, 50, 26, 10), "#ffe28a", "#c99422"),
  outlined(box(21, 8, 33, 24), "#fff", ink),
  fill(box(21, 8, 11, 8) + box(43, 8, 11, 8) + box(32, 16, 11, 8) + box(21, 24, 11, 8) + box(43, 24, 11, 8), ink),
  outlined(box(17, 6, 4.5, 46, 2), "#b67a42", ink, 1.6),
  outlined(oval(19.2, 5.5, 3.3), "#ffcf3f", ink, 1.6),
];

function explorer(lost: boolean): Sprite {
  return [
    footShadow,
    outlined(box(16, 37, 32, 15, 6), "#8f5629", ink, 1.8),
    outlined(box(24, 51, 7, 8, 2.5) + box(33, 51, 7, 8, 2.5), "#3d4a63", ink, 1.6),
    outlined(box(22, 37, 20, 16, 4), "#ff8a2b", ink, 1.8),
    line("M26.5 41v11M37.5 41v11", "#70401f", 2.2),
    outlined(oval(32, 27, 14, 13), "#d9a273", ink, 1.8),
    ...face(lost),
    outlined("M17 19a15 15.5 0 0 1 30 0z", "#fbf0cd", ink, 1.8),
    fill("M18.7 13.5h26.6l1 4.5H17.7z", "#d9404f"),
    outlined(box(11, 17.5, 42, 5, 2.5), "#fbf0cd", ink, 1.8),
  ];
}

export const art: GameArt = {
  tint: "#7fb83c",
  tiles: {
    ".": {
      name: "ground",
      colour: "#c3e28d",
      layers: (site) => [grass(site), variant(meadow, site.row, site.col)],
    },
    "#": { name: "wall", colour: "#2a7046", layers: (site) => [grass(site), hedge(site)] },
    X: {
      name: "mine",
      hiddenAs: ".",
      colour: "#454456",
      layers: (site) => [grass(site), site.secret ? secretMine : mine],
    },
    "+": { name: "first-aid kit", colour: "#f08a7e", layers: (site) => [grass(site), kit] },
    E: { name: "exit", colour: "#26222e", landmark: true, layers: (site) => [grass(site), finishFlag] },
  },
  pieces: {
    P: { name: "player", colour: "#ff6a00", sprite: ({ status }) => explorer(status === "lost") },
  },
  stats: { hp: { kind: "bar", label: "HP", icon: heart, full: 100 } },
};
