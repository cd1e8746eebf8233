// Ways to get about a board that is too large to show whole.
import { useMemo } from "preact/hooks";
import { pieceArt } from "../games";
import type { Board, Cell } from "../protocol";
import { Button } from "../ui/Button";
import type { Layout } from "./layout";
import { MiniBoard } from "./MiniBoard";
import type { Camera } from "./useCamera";
import "./LargeBoard.css";

interface Props {
  layout: Layout;
  camera: Camera;
}

/** The whole board in a corner, with a box around the part in view. It changes corner rather than hide `clearOf`. */
export function Overview({ board, layout, camera, clearOf }: Props & { board: Board; clearOf?: Cell }) {
  const [across, down] = [layout.width / layout.cell, layout.height / layout.cell];
  const aside = !!clearOf && clearOf.col > board.width - across / 2 && clearOf.row < down / 2;
  const style = { width: `${(across / board.width) * 100}%`, height: `${(down / board.height) * 100}%` };
  // A move leaves the rows as they were, and so repaints nothing here.
  const ground = useMemo(() => <MiniBoard board={{ ...board, pieces: {} }} />, [board.rows]);
  const { player } = board.pieces;
  return (
    <div class="board-overview" data-aside={aside}>
      {ground}
      <i ref={camera.viewfinder} style={style} />
      {player && (
        <b
          style={{ "--row": player.row, "--col": player.col, background: pieceArt(board.game, player.glyph).colour }}
        />
      )}
    </div>
  );
}

interface ButtonProps extends Props {
  /** The tool in hand can be dragged. */
  paints: boolean;
  onZoom: (steps: number) => void;
}

export function ViewButtons({ layout, camera, paints, onZoom }: ButtonProps) {
  return (
    <div class="board-buttons">
      {layout.scrolls && paints && (
        <p class="muted small">
          {matchMedia("(pointer: coarse)").matches ? "Drag pans. Tap to edit." : "Drag pans. Shift and drag paints."}
        </p>
      )}
      {layout.scrolls && (
        <Button look="small" icon="target" unavailable={camera.following} onClick={camera.follow}>
          {camera.following ? "Following the player" : "Follow the player"}
        </Button>
      )}
      <Button
        look="small"
        icon="minus"
        label="Zoom out"
        repeats
        unavailable={!layout.canZoomOut}
        onClick={() => onZoom(-1)}
      />
      <Button
        look="small"
        icon="plus"
        label="Zoom in"
        repeats
        unavailable={!layout.canZoomIn}
        onClick={() => onZoom(1)}
      />
    </div>
  );
}
