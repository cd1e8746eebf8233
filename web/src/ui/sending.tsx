// The board shows only what is stored, which on a slow link is a while coming. Meanwhile these say that a tap was taken.
import { useLayoutEffect, useReducer } from "preact/hooks";
import { Icon, type IconName } from "./Icon";
import "./sending.css";

const MOST_ARROWS = 4;

/** The moves that have no answer yet, oldest first. */
const moves = new Set<{ arrow: IconName }>();
let movesChanged = () => {};

/** An answer that comes sooner than this would make its mark flicker. */
const QUICK_MS = 80;
let linkIsQuick = true;

const unanswered = new WeakMap<Element, number>();

let lastTap: MouseEvent | TouchEvent | undefined;
for (const type of ["click", "pointerup", "touchend"] as const) {
  addEventListener(type, (event) => (lastTap = event), true);
}

/** Marks whatever made a request, until its answer. Call it while the tap is being handled. A step has an arrow. */
export function showSending(answer: Promise<unknown>, arrow?: IconName): void {
  const tap = lastTap?.eventPhase ? lastTap : undefined;
  const button = tap?.target instanceof Element ? tap.target.closest("button") : null;
  const undo = [
    button ? markButton(button) : tap instanceof MouseEvent && !arrow && markPlace(tap),
    arrow && listMove(arrow),
  ];
  const sentAt = performance.now();
  const end = () => {
    linkIsQuick = performance.now() - sentAt < QUICK_MS;
    for (const step of undo) if (step) step();
  };
  answer.then(end, end);
}

function markButton(button: Element) {
  const count = (step: number) => {
    const waiting = (unanswered.get(button) ?? 0) + step;
    unanswered.set(button, waiting);
    button.toggleAttribute("data-sending", waiting > 0);
  };
  count(1);
  return () => count(-1);
}

function markPlace({ clientX, clientY }: MouseEvent) {
  const ring = Object.assign(document.createElement("div"), { className: "sending-ring" });
  ring.classList.toggle("sending-fades", linkIsQuick);
  Object.assign(ring.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(ring);
  return () => ring.remove();
}

function listMove(arrow: IconName) {
  const move = { arrow };
  moves.add(move);
  movesChanged();
  return () => {
    moves.delete(move);
    movesChanged();
  };
}

/** An arrow for each move on its way, whether a button, a swipe or a key made it. A page has one. */
export function SendingMoves() {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    movesChanged = redraw;
  }, []);
  if (moves.size === 0) return null;
  return (
    <div class={linkIsQuick ? "sending-moves sending-fades" : "sending-moves"} aria-hidden="true">
      {[...moves].slice(-MOST_ARROWS).map((move) => (
        <Icon key={move} name={move.arrow} />
      ))}
    </div>
  );
}
