import { sameCell, stepFrom } from "../art/cells";
import type { Plan, Tool } from "../art/types";
import type { Board, Cell } from "../protocol";

/** The cells that a drag has passed through, in order. A click is a stroke of one. */
export type Stroke = [Cell, ...Cell[]];

/** A painted stroke is one request a cell, and must fit in the server's burst of 60. */
export const LONGEST_PAINT = 48;

/** Carries a stroke on to a cell. Paint fills in the cells that a quick drag jumped over. */
export function extendStroke(tool: Tool | undefined, stroke: Stroke, to: Cell): Stroke {
  if (tool?.drag === "span") return [stroke[0], to];
  if (tool?.drag !== "paint") return [to];
  const longer: Stroke = [...stroke];
  for (let at = longer.at(-1) ?? to; !sameCell(at, to) && longer.length < LONGEST_PAINT; longer.push(at)) {
    const [rows, cols] = [to.row - at.row, to.col - at.col];
    at = stepFrom(at, Math.abs(rows) > Math.abs(cols) ? (rows > 0 ? "down" : "up") : cols > 0 ? "right" : "left");
  }
  return longer;
}

/** The edits that a stroke makes. Paint passes over the cells it cannot change, unless that is all of them. */
export function planStroke(board: Board, tool: Tool, stroke: Stroke): Plan[] {
  if (tool.drag !== "paint") return [tool.plan(board, stroke[0], stroke.at(-1) ?? stroke[0])];
  const plans = stroke
    .filter((cell, i) => stroke.findIndex((other) => sameCell(cell, other)) === i)
    .map((cell) => tool.plan(board, cell, cell));
  const allowed = plans.filter((plan) => !plan.refusal && !plan.idle);
  return allowed.length > 0 ? allowed : plans.slice(0, 1);
}
