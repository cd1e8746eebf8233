import { eyes, heart, ink } from "../../art/parts";
import { box, fill, line, outlined, oval, placed, type Sprite, variant, wholeCell } from "../../art/shapes";
import type { GameArt, Site } from "../../art/types";

const blue = "#3a9ad9";
const shallows: Sprite = [fill(wholeCell, blue)];
const deeps: Sprite = [fill(wholeCell, "#3492d2")];
const water = ({ row, col }: Site) => ((row + col) % 2 ? deeps : shallows);
const wave = (x: number, y: number) => `M${x} ${y}q4 4 8 0q4 4 8 0`;
const ripples: Sprite[] = [
  [line(wave(10, 20) + wave(36, 44), "#8fd0f5", 2.2)],
  [line(wave(34, 18), "#7cc4ef", 2.2), fill(oval(18, 44, 1.8) + oval(24, 48, 1.2), "#7cc4ef")],
  [line(wave(16, 38), "#7cc4ef", 2.2)],
];

/** Open water on a moving row points downstream. */
const eddies = [-1, 1].map((way): Sprite => {
  const chevron = (x: number) => `M${32 + x * way} 23l${9 * way} 9l${-9 * way} 9`;
  return [line(chevron(-11) + chevron(2), "#a5dcfa", 3)];
});

const petal: Sprite = [outlined("M32 32q-11-11 0-23q11 12 0 23z", "#ffe3ee", "#e2639a", 2.4)];
const lilyPad: Sprite = [
  fill(oval(32, 36, 28, 25), "#1f6fae88"),
  outlined("M32 33L47 12.5A27 25 0 1 0 56 22z", "#7ad65f", "#2c7d38"),
  line("M32 33L13 22M32 33L11 40M32 33L26 53M32 33L44 51M32 33L53 37M32 33L28 13", "#57b649", 1.8),
  ...[0, 60, 120, 180, 240, 300].flatMap((angle) => placed(petal, 31, 32, 0.62, angle)),
  outlined(oval(31, 32, 4), "#ffd447", "#d9901a", 1.4),
];

const sand: Sprite = [
  fill(wholeCell, "#f1dca4"),
  fill("M0 0H64V6q-16 5-32 0t-32 0z", "#d9bd7c"),
  fill("M0 0H64V2q-16 5-32 0T0 2z", "#c9ecfb"),
  fill("M0 64V55q8-5 16 0t16 0t16 0t16 0v9z", "#86c35c"),
];
const beachFinds: Sprite[] = [
  [fill(oval(20, 28, 4, 3) + oval(27, 32, 2.4, 1.8) + oval(48, 20, 1.5), "#cfb379")],
  [line("M44 54V42M44 54l-6-9M44 54l6-8", "#5da344", 2.4), fill(oval(18, 24, 1.6), "#cfb379")],
  [fill(oval(42, 30, 2) + oval(16, 38, 1.5) + oval(30, 18, 1.3), "#cfb379")],
];

function logPiece(joinsLeft: boolean, joinsRight: boolean): Sprite {
  // A joined side runs past the cell, so that no outline shows there.
  const from = joinsLeft ? -14 : 3;
  const length = (joinsRight ? 78 : 61) - from;
  const cutEnd = [
    outlined(oval(52, 31, 9, 20), "#f3d29b", "#4a2a14"),
    line(oval(52, 31, 5, 12.5) + oval(52, 31, 1.6, 5), "#c08d4f", 1.6),
  ];
  const trunk = joinsRight ? length : length - 9;
  return [
    fill(box(from, 20, length, 37, 12), "#17609c77"),
    fill(box(from, 11, trunk, 40, [12, 0, 0, 12]), "#70401f"),
    fill(box(from, 11, trunk, 31, [12, 0, 0, 6]), "#8f5629"),
    line(`M${from + 11} 17.5H${from + trunk}`, "#b67a42", 3.5),
    line("M12 27h17M36 26h9M22 35h20M10 44h10", "#5d3418", 1.8),
    line(box(from, 11, trunk, 40, [12, 0, 0, 12]), "#4a2a14"),
    ...(joinsRight ? [] : cutEnd),
  ];
}

const logs = [false, true].map((left) => [false, true].map((right) => logPiece(left, right)));

const shellLine = "#17452f";
const turtle: Sprite = [
  fill(oval(31, 36, 26, 22), "#17609c66"),
  outlined(
    "M36 18q0-15 12-13q-1 10-5 17zM36 46q0 15 12 13q-1-10-5-17zM22 17q-7-10-14-6q2 7 7 11zM22 47q-7 10-14 6q2-7 7-11zM11 29l-8 3l8 3z",
    "#bfdc8a",
    shellLine,
    1.8,
  ),
  outlined(oval(53, 32, 9, 7.5), "#bfdc8a", shellLine, 1.8),
  fill(oval(56, 28.6, 1.5) + oval(56, 35.4, 1.5), ink),
  outlined(oval(29, 32, 20, 18.5), "#e3c667", shellLine),
  outlined(oval(29, 32, 16.5, 15), "#2d7a4d", shellLine, 1.4),
  outlined("M21 32l4-7h8l4 7l-4 7h-8z", "#489d62", shellLine, 1.4),
  line("M21 32h-8M37 32h8M25 25l-4-6M33 25l4-6M25 39l-4 6M33 39l4 6", shellLine, 1.4),
];

const turtleGoingLeft = placed(turtle, 32, 32, 1, 180);

const bugLimbs = "M22 21l-5-8M30 19v-8M37 21l4-8M22 43l-5 8M30 45v8M37 43l4 8M51 28q2-7 7-7M51 36q2 7 7 7";
const bug: Sprite = [
  // A pale edge lifts it off a log or a shell, which are as dark as it is.
  line(bugLimbs + oval(46, 32, 8.5) + oval(28, 32, 17, 15), "#fff6dc", 5.5),
  line(bugLimbs, ink, 2.4),
  fill(oval(46, 32, 9, 9.5), ink),
  outlined(oval(28, 32, 17, 15), "#f4503f", ink),
  line("M11 32h34", ink, 1.8),
  fill(oval(21, 25.5, 3) + oval(33, 24, 3.5) + oval(21, 38.5, 3) + oval(33, 40, 3.5), ink),
  fill(oval(50, 28.3, 2.8) + oval(50, 35.7, 2.8), "#fff"),
  fill(oval(51, 28.6, 1.3) + oval(51, 35.4, 1.3), ink),
];

const superbugLimbs = "M17 20L6 13M15 29H3M18 38L7 46M47 20l11-7M49 29h12M46 38l11 8";
const jaws = "M23 48q-5 9 5 14l1-9zM41 48q5 9-5 14l-1-9z";
const superbug: Sprite = [
  line(superbugLimbs + jaws + oval(32, 24, 19, 20) + oval(32, 44, 14, 11), "#fff6dc", 6),
  line(superbugLimbs, ink, 3),
  outlined(jaws, "#fff", ink, 1.8),
  outlined(oval(32, 24, 19, 20), "#9b4de0", ink, 2.4),
  outlined("M36 7L23 23h8l-3 11l13-16h-8z", "#ffe14a", ink, 1.4),
  fill(oval(32, 44, 14, 11), ink),
  fill("M21 40l9 5q-2 5-6 3t-3-8zM43 40l-9 5q2 5 6 3t3-8z", "#ffe14a"),
];

function frog(lost: boolean): Sprite {
  const skin = "#8fe04e";
  const edge = "#1d5226";
  return [
    fill(oval(32, 55, 24, 5), "#00000038"),
    outlined(oval(14, 46, 8, 9) + oval(50, 46, 8, 9), "#66c23e", edge),
    outlined(oval(32, 43, 16, 13), skin, edge),
    fill(oval(32, 47, 9, 7.5), "#f6fbd0"),
    outlined(oval(21, 55, 6.5, 3) + oval(43, 55, 6.5, 3), skin, edge),
    outlined("M13 21a9.5 9.5 0 1 1 17-6h4a9.5 9.5 0 1 1 17 6c9 11 0 20-19 20s-28-9-19-20z", skin, edge),
    fill(oval(20.5, 15.5, 6.3) + oval(43.5, 15.5, 6.3), "#fff"),
    ...eyes(16, 11, 3.3, lost),
    fill(oval(16, 30, 3.4, 2.3) + oval(48, 30, 3.4, 2.3), "#ff8f8fbb"),
    line(lost ? "M25 33q7-5 14 0" : "M23 28.5q9 8 18 0", edge, 2.2),
  ];
}

export const art: GameArt = {
  tint: blue,
  tiles: {
    "~": {
      name: "water",
      colour: blue,
      layers: (site) => [
        water(site),
        (site.current && eddies[Number(site.current > 0)]) || variant(ripples, site.row, site.col),
      ],
    },
    o: { name: "lily pad", colour: "#7ad65f", layers: (site) => [water(site), lilyPad] },
    x: {
      name: "bank",
      colour: "#f1dca4",
      layers: ({ row, col }) => [sand, variant(beachFinds, row, col)],
    },
    L: {
      name: "log",
      colour: "#8f5629",
      layers: (site) => [water(site), logs[Number(site.joins(0, -1))]?.[Number(site.joins(0, 1))] ?? []],
    },
    T: {
      name: "turtle",
      colour: "#2d7a4d",
      layers: (site) => [water(site), site.current === -1 ? turtleGoingLeft : turtle],
    },
  },
  pieces: {
    F: { name: "frog", colour: "#c6ff7a", sprite: ({ status }) => frog(status === "lost") },
    B: { name: "bug", colour: "#f4503f", sprite: () => bug },
    S: { name: "superbug", colour: "#9b4de0", sprite: () => superbug },
  },
  stats: { lives: { kind: "icons", label: "Lives", icon: heart, full: 3 } },
};
