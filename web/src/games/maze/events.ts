import type { Game } from "../../art/types";

export const events: Game["events"] = {
  crashed: {
    told: "The prince walked into a wall",
    spoken: "Walked into a wall.",
    burst: { look: "sparkle", word: "Bonk!", hurts: true },
  },
  "crashed edge": {
    told: "The prince stepped off the edge of the maze",
    spoken: "Stepped off the edge.",
    burst: { look: "sparkle", word: "Oops!", hurts: true },
  },
  caught: {
    told: "A monster saw the prince",
    spoken: "Seen by a monster.",
    burst: { look: "blast", word: "Seen!", hurts: true },
  },
  slain: {
    told: "The prince slew a monster",
    spoken: "Slew a monster.",
    burst: { look: "sparkle", word: "Slain!", victim: "M" },
  },
  armed: {
    told: "The prince picked up a weapon",
    spoken: "Picked up the weapon.",
    burst: { look: "sparkle", word: "Armed!" },
  },
  rescued: {
    told: "The prince found Snow White",
    spoken: "Rescued Snow White.",
    burst: { look: "sparkle", word: "Rescued!" },
  },
};
