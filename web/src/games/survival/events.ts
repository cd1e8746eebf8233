import type { Game } from "../../art/types";

export const events: Game["events"] = {
  mine: {
    told: "Boom! That was a mine",
    spoken: "Stepped on a mine.",
    burst: { look: "blast", word: "Boom!", hurts: true },
  },
  // A kit is used up at full health too, so this claims no gain.
  healed: {
    told: "The explorer used a first-aid kit",
    spoken: "Used a first-aid kit.",
    burst: { look: "mend", word: "First aid!" },
  },
};
