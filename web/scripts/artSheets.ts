// The games' art as SVG symbols, for the pages that `gridroom check --html` writes. The build runs this.
import { cellUnits, type Sprite } from "../src/art/shapes";
import { games, glyphSprite } from "../src/games";

function symbol(id: string, sprite: Sprite): string {
  const paths = sprite.map(({ d, fill = "none", stroke, width, matrix }) => {
    const outline = stroke ? ` stroke="${stroke}" stroke-width="${width ?? 1}"` : "";
    const transform = matrix ? ` transform="matrix(${matrix.map((n) => +n.toFixed(3))})"` : "";
    return `<path d="${d}" fill="${fill}"${outline}${transform}/>`;
  });
  return `<symbol id="${id}" viewBox="0 0 ${cellUnits} ${cellUnits}" stroke-linecap="round" stroke-linejoin="round">${paths.join("")}</symbol>`;
}

/** A tile's id has its glyph's code, and whether the cells to its left and right are the same tile. */
function sheet(name: string): string {
  const { tiles = {}, pieces = {} } = games[name] ?? {};
  const symbols = Object.keys(pieces).map((glyph) => symbol(`piece-${glyph.charCodeAt(0)}`, glyphSprite(name, glyph)));
  for (const [glyph, tile] of Object.entries(tiles)) {
    for (const sides of ["00", "01", "10", "11"]) {
      const joins = (rows: number, cols: number) => rows === 0 && sides[cols < 0 ? 0 : 1] === "1";
      const layers = tile.layers({ row: 0, col: 0, joins, secret: false });
      symbols.push(symbol(`tile-${glyph.charCodeAt(0)}-${sides}`, layers.flat()));
    }
  }
  return `<svg width="0" height="0" style="position:absolute" aria-hidden="true">${symbols.join("\n")}</svg>\n`;
}

/** Each game's sheet, by its path in dist. */
export const sheets = Object.keys(games).map((name) => [`art/${name}.svg`, sheet(name)]);
