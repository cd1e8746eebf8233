// Ways to get about a board that is too large to show whole.
import type { TargetedPointerEvent } from "preact";
import { useMemo, useState } from "preact/hooks";
import { pieceArt } from "../games";
import type { Board } from "../protocol";
import { Button } from "../ui/Button";
import type { Layout } from "./layout";
import { MiniBoard } from "./MiniBoard";
import type { Camera } from "./useCamera";
import "./LargeBoard.css";

interface Props {
  layout: Layout;
  camera: Camera;
}

/** The whole board in a corner, with a box around the part in view. A tap or a drag on it takes the view there. */
export function Overview({ board, layout, camera }: Props & { board: Board }) {
  const [across, down] = [layout.width / layout.cell, layout.height / layout.cell];
  // It leaves its corner for the board's own, along the way that the board scrolls further, but never from under a finger.
  const aside = board.width - across >= board.height - down ? "left" : "down";
  const [heldAt, hold] = useState<string>();
  const place = heldAt ?? (camera.cornered ? aside : "corner");
  const style = { width: `${(across / board.width) * 100}%`, height: `${(down / board.height) * 100}%` };
  // A move leaves the rows as they were, and so repaints nothing here.
  const ground = useMemo(() => <MiniBoard board={{ ...board, pieces: {} }} />, [board.rows]);
  const { player } = board.pieces;

  function travel({ currentTarget, clientX, clientY }: TargetedPointerEvent<HTMLElement>) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    camera.travel((clientX - left) / width, (clientY - top) / height);
  }

  return (
    <div
      class="board-overview"
      data-place={place}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        hold(place);
        travel(event);
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && travel(event)}
      onLostPointerCapture={() => hold(undefined)}
    >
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
  /** A press is for editing. */
  edits: boolean;
  /** The tool in hand can be dragged. */
  paints: boolean;
  onZoom: (steps: number) => void;
}

export function ViewButtons({ layout, camera, edits, paints, onZoom }: ButtonProps) {
  const how = matchMedia("(pointer: coarse)").matches ? "Tap to edit." : paints && "Shift and drag paints.";
  return (
    <div class="board-buttons">
      {layout.scrolls && edits && <p class="muted small">Drag pans. {how}</p>}
      {layout.scrolls && (
        <Button look="small" icon="target" unavailable={camera.following} onClick={camera.follow}>
          <span>{camera.following ? "Following the player" : "Follow the player"}</span>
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
