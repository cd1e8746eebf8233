import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Area, placeAt, stackedPieces } from "../art/cells";
import { pieceOn } from "../games";
import { programOf } from "../games/catalogue";
import type { Board, Piece } from "../protocol";
import { Twin } from "./Currents";
import { motionAllowed, STEP_MS } from "./motion";
import { SpriteView } from "./SpriteView";
import { ride, type Slide } from "./slide";

interface Props {
  board: Board;
  /** A new value says that the player died elsewhere and starts again here. */
  respawn?: object;
  slide?: Slide;
}

/** The player, and the other pieces in the area. */
export function Pieces({ board, area, respawn, slide }: Props & { area: Area }) {
  const inArea = ({ row, col }: Piece) => row >= area.top && row < area.bottom && col >= area.left && col < area.right;
  return (
    <>
      {stackedPieces(board)
        .filter(([id, piece]) => id === "player" || inArea(piece))
        .map(([id, piece]) => (
          <PieceView key={id} board={board} piece={piece} id={id} respawn={respawn} slide={slide} />
        ))}
    </>
  );
}

function PieceView({ board, piece, id, respawn, slide }: Props & { piece: Piece; id: string }) {
  const isPlayer = id === "player";
  const element = useRef<HTMLDivElement>(null);
  const motion = useRef<Animation | undefined>(undefined);
  const rebirth = isPlayer ? respawn : undefined;
  const last = useRef({ piece, rebirth, slide });

  useLayoutEffect(() => {
    const before = last.current;
    last.current = { piece, rebirth, slide };
    if (!element.current || !motionAllowed()) return;
    const [rows, cols] = [before.piece.row - piece.row, before.piece.col - piece.col];
    const distance = Math.abs(rows) + Math.abs(cols);
    const reborn = rebirth && rebirth !== before.rebirth;
    const slid = slide && slide !== before.slide;
    if (!reborn && !slid && distance === 0) return;
    motion.current?.cancel();
    motion.current = slid && !reborn ? ride(element.current, slide, id) : undefined;
    if (motion.current) return;
    // A program's player may slide or dash any distance, and is seen to go all the way.
    if (board.cells && distance > 1 && rows * cols === 0) {
      const slide = { transform: [`translate(${cols * 100}%, ${rows * 100}%)`, "none"] };
      motion.current = element.current.animate(slide, { duration: STEP_MS * Math.sqrt(distance), easing: "ease-out" });
      return;
    }
    if (reborn || distance > 2) {
      const appear = { transform: ["scale(0)", "scale(1.2)", "none"] };
      motion.current = element.current.animate(appear, { duration: 260, delay: reborn ? 450 : 0, fill: "backwards" });
      return;
    }
    const hop = `translate(${cols * 50}%, ${rows * 50 - (isPlayer ? 16 : 0)}%) scale(${isPlayer ? 1.12 : 1})`;
    motion.current = element.current.animate(
      { transform: [`translate(${cols * 100}%, ${rows * 100}%)`, hop, "none"] },
      STEP_MS,
    );
  }, [piece.row, piece.col, rebirth, slide]);

  const { turns: _, ...looks } = board.stats;
  const status = isPlayer ? board.status : "playing";
  const picture = useMemo(
    () => <SpriteView sprite={pieceOn(board, piece).sprite(board)} />,
    [board.game, programOf(board.game), piece.glyph, status, JSON.stringify(looks)],
  );
  return (
    <div ref={element} class="on-cell piece" data-facing={piece.facing} data-status={status} style={placeAt(piece)}>
      {picture}
      {!isPlayer && (
        <Twin board={board} at={piece}>
          {picture}
        </Twin>
      )}
    </div>
  );
}
