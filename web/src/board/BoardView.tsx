import type { ComponentChildren, RefObject } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { cellKey } from "../art/cells";
import type { Tool } from "../art/types";
import { artOf } from "../games";
import { firstOf, infoOf } from "../games/catalogue";
import { flows } from "../games/current";
import { getGames } from "../net/api";
import type { Board, Cell, GameEvent } from "../protocol";
import { useLoaded } from "../ui/useLoaded";
import { Caption } from "./Caption";
import { CellGrid, Labels } from "./CellGrid";
import { FlowingGround } from "./Currents";
import { describeCell, describeMove } from "./describe";
import { Effects, useEffects, Weather } from "./Effects";
import { Ground } from "./Ground";
import { Overview, ViewButtons } from "./LargeBoard";
import { BUTTON_ROW, layOut, RIM } from "./layout";
import { HintPath, LastStand, Mark, Preview } from "./Marks";
import { Pieces } from "./Pieces";
import { useSlide } from "./slide";
import { LONGEST_PAINT, planStroke, type Stroke } from "./stroke";
import { useBoardInput } from "./useBoardInput";
import { type Camera, useCamera } from "./useCamera";
import "./BoardView.css";

interface Props {
  board: Board;
  /** What led to this board. Each new array is animated once. */
  events?: GameEvent[];
  /** The cell that the host points at. */
  pointer?: Cell;
  /** A run of moves from the player's cell. */
  hint?: string[];
  /** A cell to scroll into view. */
  subject?: Cell;
  /** Drawn over the pieces. */
  overlay?: ComponentChildren;
  /** A tool, or the id of one of the game's own, whose edits go to onCommand. */
  tool?: Tool | string;
  onCommand?: (text: string) => void;
  /** Chooses a cell, in place of any tool. */
  onCell?: (cell: Cell) => void;
  /** Set for the player, whose swipes are then moves. */
  onMove?: (text: string) => void;
  /** Set while editing, when a drag is never a move, even with no tool in hand. */
  editing?: boolean;
  /** Told whether the board is too large to show whole, so that a drag pans it. */
  onPans?: (pans: boolean) => void;
  /** Is given the camera, for controls outside the board. */
  cameraRef?: RefObject<Camera | null>;
}

/** The live board. It fills its parent, which must have a size of its own. */
export function BoardView(props: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [space, setSpace] = useState<{ width: number; height: number }>();
  // The looks of a program's cells come with the catalogue.
  useLoaded(getGames);

  useLayoutEffect(() => {
    const element = container.current;
    if (!element) return;
    const measure = () => setSpace({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  const { game, width, height } = props.board;
  return (
    <div ref={container} class="board">
      {space && <Frame key={`${game} ${width} ${height}`} {...props} space={space} />}
    </div>
  );
}

function Frame(props: Props & { space: { width: number; height: number } }) {
  const { board, events, pointer, hint, onCommand, onCell, onMove } = props;
  const { player } = board.pieces;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState(0);
  const layout = layOut(board, props.space, zoom);
  const camera = useCamera(scroller, board, layout);
  if (props.cameraRef) props.cameraRef.current = camera;
  const effects = useEffects(board, events);
  const slide = useSlide(board, events);

  const inHand = typeof props.tool === "string" ? onCommand && artOf(board.game).tools[props.tool] : props.tool;
  const tool = onCell ? undefined : inHand;
  function onStroke(stroke: Stroke) {
    if (!tool) return onCell?.(stroke[0]);
    for (const plan of planStroke(board, tool, stroke)) {
      if (tool.take) tool.take(plan);
      else onCommand?.(plan.command);
    }
  }
  const chooses = !!(tool ?? onCell);
  const editing = !!props.editing && !onCell;
  const input = useBoardInput({
    board,
    layout,
    camera,
    tool,
    editing,
    onMove,
    onStroke: chooses ? onStroke : undefined,
  });
  const plans = tool && input.stroke ? planStroke(board, tool, input.stroke) : [];
  const chosen = input.stroke?.at(-1);
  const outlined = input.cursor ?? (tool ? undefined : chosen);

  useLayoutEffect(() => props.onPans?.(layout.scrolls), [layout.scrolls]);

  // Whoever is playing must see the player, wherever they had scrolled to.
  useLayoutEffect(() => {
    if (onMove) camera.follow();
  }, [player?.row, player?.col]);

  useLayoutEffect(() => {
    if (pointer) camera.show(pointer);
    else if (!chooses) camera.follow();
  }, [pointer?.row, pointer?.col]);

  useLayoutEffect(() => {
    if (props.subject) camera.show(props.subject);
  }, [props.subject?.row, props.subject?.col]);

  const near = input.cursor ?? player ?? { row: 0, col: 0 };
  const cells = useMemo(
    () => <CellGrid id={id} board={board} near={near} />,
    [board, near.row, near.col, infoOf(board.game)],
  );
  const lengths = {
    cell: layout.cell,
    gutter: layout.gutter,
    rim: RIM,
    buttons: BUTTON_ROW,
    width: layout.width,
    height: layout.height,
  };
  const style = Object.fromEntries(Object.entries(lengths).map(([name, pixels]) => [`--${name}`, `${pixels}px`]));

  return (
    <div
      class="board-frame"
      data-flows={flows(board)}
      style={{ ...style, "--rows": board.height, "--cols": board.width, "--carry": slide?.carry ?? 0 }}
    >
      {/* biome-ignore lint/a11y/useSemanticElements: a table cannot scroll or hold the art */}
      <div
        ref={scroller}
        class="board-grid"
        role="grid"
        tabIndex={0}
        aria-label={`Board, ${board.height} rows by ${board.width} columns`}
        aria-rowcount={board.height}
        aria-colcount={board.width}
        aria-activedescendant={input.cursor && id + cellKey(input.cursor)}
        data-scrolls={layout.scrolls}
        data-chooses={chooses}
        data-painting={(input.stroke?.length ?? 0) > 1}
        data-owns-touch={input.ownsTouch}
        onScroll={camera.onScroll}
        {...input.handlers}
      >
        <Labels
          area={camera.area}
          cell={layout.cell}
          first={firstOf(board.game)}
          marked={chosen ?? input.aim ?? pointer ?? player}
        />
        <div class="board-art" aria-hidden="true">
          {flows(board) ? (
            <FlowingGround board={board} cell={layout.cell} slide={slide} />
          ) : (
            <Ground board={board} area={camera.area} cell={layout.cell} />
          )}
          {hint && <HintPath board={board} moves={hint} />}
          {board.status === "lost" && !board.ended && <LastStand board={board} />}
          <Pieces
            board={board}
            area={camera.area}
            slide={slide}
            respawn={effects.findLast((effect) => effect.respawns)}
          />
          {props.overlay}
          {tool && <Preview board={board} tool={tool} plans={plans} />}
          <Effects board={board} effects={effects} />
          {tool?.picked?.map((cell) => (
            <Mark key={cellKey(cell)} kind="cursor" cell={cell} />
          ))}
          {outlined && <Mark kind="cursor" cell={outlined} />}
          {pointer && <Mark key={cellKey(pointer)} kind="pointer" cell={pointer} />}
        </div>
        <div class="board-cells">{cells}</div>
      </div>
      <Weather effects={effects} />
      {layout.scrolls && <Overview board={board} layout={layout} camera={camera} />}
      {layout.large && (
        <ViewButtons
          layout={layout}
          camera={camera}
          edits={editing || !!tool?.drag}
          paints={!!tool?.drag}
          onZoom={(by) => setZoom(zoom + by)}
        />
      )}
      <Caption
        plans={plans}
        full={input.stroke?.length === LONGEST_PAINT}
        layout={layout}
        offset={camera.offset}
        spoken={!!input.cursor}
      />
      <p class="visually-hidden" aria-live="polite">
        {describeMove(board, events)}
      </p>
      <p class="visually-hidden" aria-live="polite">
        {pointer && `The host points at ${describeCell(board, pointer)}.`}
      </p>
    </div>
  );
}
