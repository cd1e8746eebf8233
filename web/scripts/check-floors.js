// Fails unless every import between folders of src leads to a lower floor, which rules out cycles of any length.
// tsc lists the imports, so those of types and those on demand count too. It does not see stylesheets, which Biome
// keeps to their own folders.
import { execSync } from "node:child_process";
import { posix } from "node:path";

/** The folders of src, from the top down. Those that share a floor do not import each other. */
const FLOORS = [
  ["."],
  // The pages.
  ["room", "projector", "replay", "report", "home", "authoring", "compare", "check"],
  // The features.
  ["homework"],
  ["host", "play", "match"],
  ["poll", "lesson", "timeline", "setup", "student"],
  // What the screens of a room share.
  ["parts"],
  ["session"],
  // What knows of no session.
  ["board"],
  ["ui", "compat"],
  ["net"],
  ["words"],
  ["games"],
  ["games/*"],
  ["art"],
  ["protocol"],
];

/** @param {string} file */
const folderOf = (file) => posix.relative("src", posix.dirname(file)) || ".";

/**
 * How far the folder is from the top, or -1 if it has no floor.
 * @param {string} folder
 */
const depthOf = (folder) => FLOORS.findIndex((floor) => floor.includes(folder.replace(/^games\/[^/]+$/, "games/*")));

/** Every import of one file of src by another. */
function* imports() {
  const listing = execSync("tsc --listFilesOnly --explainFiles", { encoding: "utf8", maxBuffer: Infinity });
  // Each file stands on a line of its own, above an indented line for each of its importers.
  let imported = "";
  for (const line of listing.split(/\r?\n/)) {
    if (!line.startsWith(" ")) imported = line;
    const importer = /Imported via .* from file '(src\/[^']+)'/.exec(line)?.[1];
    if (importer && imported.startsWith("src/")) yield { importer, imported };
  }
}

const found = [...imports()];
const problems = new Set(found.length > 0 ? [] : ["tsc listed no imports in the form that this script reads."]);
for (const { importer, imported } of found) {
  const [from, to] = [folderOf(importer), folderOf(imported)];
  const unplaced = [from, to].find((folder) => depthOf(folder) < 0);
  if (unplaced) problems.add(`src/${unplaced} has no floor in scripts/check-floors.js.`);
  else if (from !== to && depthOf(to) <= depthOf(from)) problems.add(`${importer} imports ${imported}, not below it.`);
}
for (const problem of problems) console.error(problem);
process.exitCode = problems.size > 0 ? 1 : 0;
