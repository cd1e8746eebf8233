import { useMemo } from "preact/hooks";
import { range } from "../art/cells";
import type { StatArt } from "../art/types";
import { artOf, glyphSprite } from "../games";
import { programOf } from "../games/catalogue";
import { getGames } from "../net/api";
import type { Board } from "../protocol";
import { Icon } from "../ui/Icon";
import { useLoaded } from "../ui/useLoaded";
import { SpriteView } from "./SpriteView";
import "./Stats.css";

/** Lives, health, what has been collected and the turns played. A stat without art shows as text. */
export function Stats({ board }: { board: Board }) {
  const { stats: art, currents } = artOf(board.game);
  const names = new Set([...Object.keys(art), ...Object.keys(board.stats)]);
  // The board itself shows that its rows flow.
  if (currents) names.delete(currents.stat);
  return (
    <ul class="stats plain-list" aria-label="Score">
      {[...names].map((name) => {
        const value = board.stats[name] ?? 0;
        return (
          <li key={name} data-stat={name}>
            {art[name] ? (
              <Stat art={art[name]} value={Math.max(Number(value), 0)} />
            ) : (
              <>
                <span class="stat-name">{name}</span> <b>{typeof value === "number" ? value : value ? "yes" : "no"}</b>
              </>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Stat({ art, value }: { art: StatArt; value: number }) {
  const icon = useMemo(() => <SpriteView sprite={art.icon} />, [art]);
  if (art.kind === "item") {
    return (
      <span class="stat" role="img" aria-label={`${art.label}: ${value ? "yes" : "not yet"}`}>
        <span data-held={value > 0}>{icon}</span>
        <span class={value ? undefined : "stat-name"}>{art.label}</span>
        {value > 0 && <Icon name="check" />}
      </span>
    );
  }
  return (
    <span class="stat" role="img" aria-label={`${art.label}: ${value} of ${art.full}`}>
      {art.kind === "icons" ? (
        range(0, Math.max(art.full, value)).map((i) => (
          <span key={i} data-held={i < value}>
            {icon}
          </span>
        ))
      ) : (
        <>
          {icon}
          <span class="stat-bar" data-low={value / art.full <= 0.35}>
            <span style={{ width: `${(value / art.full) * 100}%` }} />
          </span>
          <b>{value}</b> <span class="stat-name">{art.label}</span>
        </>
      )}
    </span>
  );
}

/** Every tile and piece of a game, with its name. */
export function Legend({ board: { game } }: { board: Pick<Board, "game"> }) {
  const described = useLoaded(getGames)?.find(({ name }) => name === game)?.glyphs ?? [];
  const { pieces, tiles } = artOf(game);
  const drawn = Object.entries({ ...pieces, ...tiles }).map(([glyph, { name }]) => ({ glyph, name }));
  const listed: { glyph: string; name: string; text?: string }[] =
    programOf(game)?.cells ?? (drawn.length > 0 ? drawn : described);
  return (
    <ul class="legend plain-list" aria-label="Legend">
      {listed.map(({ glyph, name, text = glyph }) => (
        <li key={glyph}>
          <SpriteView sprite={glyphSprite(game, glyph)} /> {name} <code>{text.trim() || "space"}</code>
        </li>
      ))}
    </ul>
  );
}
