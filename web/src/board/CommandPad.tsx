import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isDirection } from "../art/cells";
import type { Tool } from "../art/types";
import { glyphSprite } from "../games";
import { programOf } from "../games/catalogue";
import { isSteered, movesOf } from "../games/moves";
import { firstValueOf, keysOf, settingsOf, spell, tappedOf, tapsOf } from "../games/program/commands";
import type { Cell } from "../protocol";
import type { ProgramCommand } from "../protocol/program";
import { Button } from "../ui/Button";
import { capitalized } from "../words";
import { Chooser } from "./Chooser";
import { isForPage } from "./keys";
import { SpriteView } from "./SpriteView";
import "./CommandPad.css";

interface Props {
  game: string;
  /** Whose commands these are: the player's, an editor's, all of them for a host to ask about, or the moves that a vote does not list. */
  use: "play" | "edit" | "ask" | "vote";
  onCommand: (text: string) => unknown;
  /** Told of the tool that the board must use while the open command waits for cells. */
  onTool: (tool: Tool | undefined) => void;
  /** Shown while no command is open. An open one takes its place, so that a phone needs no more height. */
  children?: ComponentChildren;
}

const LABELS = { play: "More moves", edit: "Editing tools", ask: "Commands", vote: "Moves on a cell" };

const isBare = (command: ProgramCommand) => command.parts.every(({ kind }) => kind === "literal");

/** The commands that get a button. The four directions have the pad. */
function commandsFor(game: string, use: Props["use"]): ProgramCommand[] {
  const onPad = ({ name, kind }: ProgramCommand) =>
    kind === "move" && isDirection(name) && movesOf(game).some((move) => move.name === name);
  const { commands = [], secret_setup } = programOf(game) ?? {};
  const of = (kind: ProgramCommand["kind"]) => commands.filter((command) => command.kind === kind && !onPad(command));
  if (use === "play") return of("move");
  if (use === "vote") return of("move").filter(tapsOf);
  if (use === "edit") return [...of("edit"), ...of("setup")];
  // Everyone sees a question's command, so it cannot be part of a secret set-up.
  return [...of("move"), ...of("edit"), ...(secret_setup ? [] : of("setup"))];
}

/** A command that is named like a cell, as "wall" is, most likely puts one there. */
function glyphOf(game: string, { name }: ProgramCommand): string {
  const cells = programOf(game)?.cells ?? [];
  return (
    (cells.find((cell) => cell.name === name) ?? cells.find((cell) => cell.name.startsWith(`${name} `)))?.glyph ?? ""
  );
}

/** A button for each of a program's commands. One that needs more than a press opens, to have its values and cells picked. */
export function CommandPad({ game, use, onCommand, onTool, children }: Props) {
  const commands = commandsFor(game, use);
  const moves = use === "play" || use === "vote";
  const steers = moves && isSteered(game);
  // Where there is no pad, as in a minesweeper, tapping a cell is the way to play, so it needs no button first.
  const [open, setOpen] = useState(moves && !steers ? commands.find(tapsOf) : undefined);
  useCapitals(use === "play" ? commands.flatMap(keysOf) : [], onCommand);
  if (commands.length === 0) return <>{children}</>;

  function send(text: string) {
    // The pad and the swipes come back after one use.
    if (steers) setOpen(undefined);
    onCommand(text);
  }

  return (
    <>
      <fieldset
        class={steers ? "command-pad above-pad" : "command-pad"}
        aria-label={use === "play" && !steers ? "Moves" : LABELS[use]}
      >
        {commands.map((command) => {
          const glyph = glyphOf(game, command);
          return (
            <Button
              key={command.text + command.kind}
              look="small"
              title={command.rule}
              aria-pressed={isBare(command) ? undefined : command === open}
              onClick={() =>
                isBare(command) ? send(spell(command, [])) : setOpen(command === open ? undefined : command)
              }
            >
              {glyph && <SpriteView sprite={glyphSprite(game, glyph)} />}
              {capitalized(command.name)}
            </Button>
          );
        })}
      </fieldset>
      {open ? (
        <OpenCommand key={open.text + open.kind} {...{ game, use, onTool }} command={open} onCommand={send} />
      ) : (
        children
      )}
    </>
  );
}

function OpenCommand({ game, use, command, onCommand, onTool }: Props & { command: ProgramCommand }) {
  const settings = settingsOf(command);
  const taps = tapsOf(command);
  const [values, setValues] = useState(settings.map(firstValueOf));
  const [cells, setCells] = useState<Cell[]>([]);
  const ordinal = taps === 1 ? "a" : cells.length === 0 ? "the first" : cells.length === 1 ? "the second" : "the next";
  const help = `Choose ${ordinal} ${tappedOf(command, cells.length)} on the board.`;

  // The tool outlives many renders, and must send through the latest of them.
  const send = useRef(onCommand);
  send.current = onCommand;

  const tool = useMemo((): Tool | undefined => {
    if (taps === 0) return undefined;
    const waits = cells.length + 1 < taps;
    return {
      name: command.name,
      help,
      glyph: glyphOf(game, command),
      // Any other command may cost something or take a turn, so a slip of the finger must not send several.
      drag:
        use === "edit" && command.kind === "setup" && taps === 1 && tappedOf(command, 0) === "cell"
          ? "paint"
          : undefined,
      picked: cells,
      plan: (_, cell) => ({ command: spell(command, values, [...cells, cell]), cells: [cell] }),
      take(plan) {
        if (taps > 1) setCells(waits ? [...cells, ...plan.cells] : []);
        if (!waits) send.current(plan.command);
      },
    };
  }, [command, values, cells]);

  useLayoutEffect(() => {
    onTool(tool);
    return () => onTool(undefined);
  }, [tool]);

  // With one setting and no cell, picking its value is all that is left to do.
  const atOnce = taps === 0 && settings.length === 1;
  return (
    <div class="open-command">
      {settings.map((setting, index) => (
        <Chooser
          key={index}
          game={game}
          label={`${capitalized(command.name)}${settings.length > 1 ? `, value ${index + 1}` : ""}`}
          setting={setting}
          value={values[index] ?? ""}
          onChange={(value) => setValues(values.map((old, at) => (at === index ? value : old)))}
          onPick={atOnce ? (value) => onCommand(spell(command, [value])) : undefined}
        />
      ))}
      {taps === 0 && !atOnce && (
        <Button look="primary" onClick={() => onCommand(spell(command, values))}>
          {capitalized(command.name)}: <span class="mono">{spell(command, values)}</span>
        </Button>
      )}
      <p class="muted small" aria-live="polite">
        {taps > 0 && <strong>{help} </strong>}
        {/* A host's screen may be on the projector, and the rule may be the answer. */}
        {use !== "ask" && command.rule}
      </p>
      {cells.length > 0 && (
        <Button look="small" onClick={() => setCells([])}>
          Choose again
        </Button>
      )}
    </div>
  );
}

/**
 * Shift and a letter plays the move that is that capital, where it would otherwise be taken for a step. A small letter is
 * no shortcut, since a move that quits or resets may lie next to the keys that steer.
 */
function useCapitals(keys: string[], onCommand: (text: string) => unknown) {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const { key, shiftKey, repeat } = event;
      if (!shiftKey || key === key.toLowerCase() || !keys.includes(key) || !isForPage(event)) return;
      event.preventDefault();
      if (!repeat) onCommand(key);
    }
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  });
}
