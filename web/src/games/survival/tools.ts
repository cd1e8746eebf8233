import { eraseTool, moveTool, putTool } from "../../art/putTools";
import type { Game } from "../../art/types";

export const tools: Game["tools"] = {
  wall: putTool("Wall", "#", "E"),
  mine: putTool("Mine", "X", "E"),
  kit: putTool("First aid", "+", "E"),
  exit: moveTool("Exit", "E", "E"),
  erase: eraseTool(".", "E"),
};
