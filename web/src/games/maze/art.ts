import { face, footShadow, ink, joinedWall } from "../../art/parts";
import { box, fill, line, outlined, oval, placed, type Sprite, variant, wholeCell } from "../../art/shapes";
import type { GameArt, Site } from "../../art/types";

const skin = "#ffd9b8";
const gold = "#ffcf3f";

const flagstone = (colour: string): Sprite => [fill(wholeCell, "#dccdb0"), fill(box(1, 1, 62, 62, 5), colour)];
const pale = flagstone("#f3e9d2");
const worn = flagstone("#ede1c6");
const floor = ({ row, col }: Site) => ((row + col) % 2 ? worn : pale);
const cracks: Sprite[] = [
  [],
  [],
  [line("M44 2l-3 8l5 5M41 10l-6 2", "#dccdb0", 1.5)],
  [fill(oval(16, 46, 2.5, 1.8) + oval(22, 50, 1.5), "#dccdb0")],
];

const wall = joinedWall({
  top: "#5f5b8c",
  rim: "#8884b8",
  front: "#38345a",
  radius: 8,
  topDetail: [
    fill(box(7, 10, 24, 13, 3) + box(30, 27, 26, 13, 3), "#6b679b"),
    fill(box(35, 10, 17, 13, 3) + box(11, 27, 15, 13, 3), "#575381"),
  ],
  frontDetail: [line("M2 55h60M16 47v8M48 47v8M32 55v7", "#282544", 1.6)],
});

const sword: Sprite = [
  outlined("M32 1l6 8v33H26V9z", "#eef5fb", ink),
  fill("M32 4l5 5.5V41h-5z", "#b5c7da"),
  outlined(box(29, 46, 6, 11), "#8f5629", ink),
  outlined(box(19, 41, 26, 6, 3) + oval(32, 59, 4), gold, ink),
];

const swordOnFloor: Sprite = [
  fill(oval(32, 32, 24), "#ffd95e77"),
  ...placed(sword, 32, 32, 0.92, 42),
  fill(
    "M16 9l2 6l6 2l-6 2l-2 6l-2-6l-6-2l6-2zM49 40l1.5 4.5l4.5 1.5l-4.5 1.5l-1.5 4.5l-1.5-4.5l-4.5-1.5l4.5-1.5z",
    "#e39b12",
  ),
];

const snowWhite: Sprite = [
  footShadow,
  outlined("M16 24a16 16 0 0 1 32 0q4 15-5 17H21q-9-2-5-17z", "#2b2635", ink),
  outlined("M26 44h12q9 6 10 14q-16 4-32 0q1-8 10-14z", "#fffdf7", ink, 1.8),
  outlined("M23 39h18l-3 9H26z", "#d9404f", ink, 1.8),
  fill(oval(32, 27.5, 12.5, 12), "#fff0e4"),
  fill("M18 26q0-14 14-14t14 14q-10-2-14-8q-4 6-14 8z", "#2b2635"),
  ...face(false),
  outlined(`M32 9l-9-5v10zM32 9l9-5v10z${oval(32, 9, 2.5)}`, "#f0505e", ink, 1.5),
];

const doorway: Sprite = [
  outlined("M7 61V28a25 25 0 0 1 50 0v33z", "#a9a3bd", "#38345a"),
  line("M8 44h7M49 44h7M8 28h7M49 28h7M15 11l5 6M49 11l-5 6M32 4v7", "#38345a", 1.5),
  outlined("M15 61V29a17 17 0 0 1 34 0v32z", "#bfe9ff", "#38345a"),
  fill(oval(38, 28, 6), "#ffd447"),
  fill("M16 60V43q14-9 32 1v16z", "#62bb55"),
  fill("M22 60q12-9 8-21h3q9 11 8 21z", "#fff3cf"),
];

function prince(lost: boolean, armed: boolean, rescued: boolean): Sprite {
  const figure = [
    footShadow,
    outlined("M23 38h18l8 18H15z", "#d9404f", ink, 1.8),
    outlined(box(24.5, 51, 6.5, 8, 2.5) + box(33, 51, 6.5, 8, 2.5), "#5d3418", ink, 1.6),
    outlined("M25 38h14l3 15H22z", "#3478dc", ink, 1.8),
    line("M24 48.5h16", gold, 2.4),
    outlined(oval(32, 26.5, 14.5, 13.5), skin, ink, 1.8),
    outlined("M17.5 27q-2-15 14.5-15t14.5 15q-4-3-5-7q-9 4-19 0q-1 4-5 7z", "#9a5a2b", ink, 1.6),
    outlined("M22 15L20 4l7 5l5-7l5 7l7-5l-2 11z", gold, ink, 1.8),
    ...face(lost),
  ];
  return [
    ...figure,
    ...(rescued ? placed(snowWhite, 12, 43, 0.6) : []),
    ...(armed ? placed(sword, 52, 35, 0.58, 16) : []),
  ];
}

const monster: Sprite = [
  footShadow,
  outlined("M16 21Q7 14 11 4q4 8 13 9zM48 21q9-7 5-17q-4 8-13 9z", "#fff3cf", ink, 1.8),
  outlined("M10 34a22 23 0 0 1 44 0v20q-3 7-9 1q-6 8-13 1q-7 7-13-1q-6 6-9-1z", "#a23bb0", ink),
  line("M16 29q1-9 9-12", "#cf7fd9", 3),
  outlined(oval(36, 28, 9.5), "#fff7c9", ink, 1.6),
  fill(oval(39.5, 29, 4, 5), ink),
  line("M26 18l20 5", ink, 3.4),
  fill("M22 41q13 3 27 0q-3 11-13 11t-14-11z", "#3b0f33"),
  fill("M26 41.5l3 6l3-5.5zM39 42l3 5.5l3-6z", "#fff"),
];

export const art: GameArt = {
  tint: "#8a6fd6",
  tiles: {
    " ": {
      name: "floor",
      colour: "#f3e9d2",
      layers: (site) => [floor(site), variant(cracks, site.row, site.col)],
    },
    "#": { name: "wall", colour: "#4c4874", layers: (site) => [floor(site), wall(site)] },
    W: { name: "weapon", colour: "#e39b12", layers: (site) => [floor(site), swordOnFloor] },
    S: { name: "Snow White", colour: "#f0505e", landmark: true, layers: (site) => [floor(site), snowWhite] },
    E: { name: "exit", colour: "#35a844", landmark: true, layers: (site) => [floor(site), doorway] },
  },
  pieces: {
    P: {
      name: "prince",
      colour: "#1560d4",
      sprite: ({ status, stats }) => prince(status === "lost", !!stats.weapon, !!stats.rescued),
    },
    M: { name: "monster", colour: "#a23bb0", sprite: () => monster },
  },
  stats: {
    weapon: { kind: "item", label: "Weapon", icon: placed(sword, 32, 32, 1.1, 42) },
    rescued: { kind: "item", label: "Snow White", icon: snowWhite },
  },
};
