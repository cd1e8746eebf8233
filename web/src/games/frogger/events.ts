import type { Game } from "../../art/types";

export const events: Game["events"] = {
  drowned: {
    told: "Splash! The frog fell in the water",
    spoken: "Fell in the water.",
    burst: { look: "splash", word: "Splash!", hurts: true, respawns: true },
  },
  bitten: {
    told: "Ouch! A bug got the frog",
    spoken: "Bitten by a bug.",
    burst: { look: "blast", word: "Ouch!", hurts: true, respawns: true },
  },
};
