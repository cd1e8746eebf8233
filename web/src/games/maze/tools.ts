import { eraseTool, moveTool, putTool, type Rule } from "../../art/putTools";
import type { Game } from "../../art/types";
import { inSight } from "./sight";

const seesPrince: Rule = (board, cell) =>
  board.pieces.player && inSight(board, cell, board.pieces.player) ? "it would see the prince" : undefined;

const alreadyRescued: Rule = (board) => (board.stats.rescued ? "she is with the prince" : undefined);

export const tools: Game["tools"] = {
  wall: putTool("Wall", "#", "SE"),
  monster: {
    ...putTool("Monster", "M", "SE", seesPrince),
    help: "Choose a cell out of the prince's sight.",
    drag: undefined,
  },
  weapon: putTool("Weapon", "W", "SE"),
  "snow-white": moveTool("Snow White", "S", "SE", alreadyRescued),
  exit: moveTool("Exit", "E", "SE"),
  erase: eraseTool(" ", "SE"),
};
