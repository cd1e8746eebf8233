import { cellUnits, letterFont, type Sprite } from "../art/shapes";
import { artOf, glyphSprite } from "../games";
import "./SpriteView.css";

/** A decorative picture of a sprite. */
export function SpriteView({ sprite }: { sprite: Sprite }) {
  return (
    <svg class="sprite" viewBox={`0 0 ${cellUnits} ${cellUnits}`} aria-hidden="true">
      {sprite.map(({ d, text, fill = "none", stroke, width, matrix }) =>
        text ? (
          <text x="50%" y="50%" fill={fill} style={{ font: letterFont }} transform={matrix && `matrix(${matrix})`}>
            {text}
          </text>
        ) : (
          <path d={d} fill={fill} stroke={stroke} stroke-width={width} transform={matrix && `matrix(${matrix})`} />
        ),
      )}
    </svg>
  );
}

/** A game's player, as a small picture beside text. */
export function GameIcon({ game }: { game: string }) {
  const { icon, pieces } = artOf(game);
  return <SpriteView sprite={glyphSprite(game, icon ?? Object.keys(pieces)[0] ?? game.charAt(0).toUpperCase())} />;
}
