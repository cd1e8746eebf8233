// Bundles src into dist. With --check it writes nothing, and fails if dist is not what src builds.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, parse, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const FIRST_LOAD_LIMIT = 100_000;
const web = fileURLToPath(new URL("..", import.meta.url));
const dist = join(web, "dist");

/** @param {string} path */
const read = (path) => readFileSync(join(web, path));

/**
 * @param {string} name
 * @param {Buffer} content
 */
function hashedPath(name, content) {
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 10);
  return `assets/${parse(name).name}-${hash}${parse(name).ext}`;
}

/** The licence of every package in the bundle, as one comment. */
function notices() {
  const packages = Object.keys(JSON.parse(read("package.json").toString()).dependencies);
  const texts = packages.map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`).toString().trim()}`);
  return `/*! This file bundles the following software.\n\n${texts.join("\n\n")}\n*/`;
}

/** @returns {Promise<Map<string, Buffer>>} what belongs in dist, by path */
async function bundle() {
  const { outputFiles } = await build({
    absWorkingDir: web,
    entryPoints: ["src/main.tsx"],
    outdir: "dist",
    bundle: true,
    minify: true,
    format: "esm",
    target: ["es2022", "safari16", "chrome105", "firefox110"],
    loader: { ".svg": "dataurl" },
    footer: { js: notices() },
    write: false,
  });
  const assets = new Map(outputFiles.map((file) => [parse(file.path).base, Buffer.from(file.contents)]));
  assets.set("favicon.svg", read("src/ui/favicon.svg"));

  const files = new Map();
  let page = read("src/index.html").toString();
  for (const [name, content] of assets) {
    const path = hashedPath(name, content);
    files.set(path, content);
    page = page.replace(`"${name}"`, `"${path}"`);
  }
  return files.set("index.html", Buffer.from(page));
}

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}

const files = await bundle();
const gzipped = [...files.values()].reduce((sum, content) => sum + gzipSync(content).length, 0);
if (gzipped > FIRST_LOAD_LIMIT) fail(`The first load is ${gzipped} bytes gzipped; the limit is ${FIRST_LOAD_LIMIT}.`);

const present = (existsSync(dist) ? readdirSync(dist, { recursive: true, withFileTypes: true }) : [])
  .filter((entry) => entry.isFile())
  .map((entry) => relative(dist, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
const leftOver = present.filter((path) => !files.has(path));
const outdated = [...files].filter(
  ([path, content]) => !present.includes(path) || !content.equals(read(`dist/${path}`)),
);

if (process.argv.includes("--check")) {
  const stale = [...outdated.map(([path]) => path), ...leftOver];
  if (stale.length > 0) fail(`web/dist is stale (${stale.join(", ")}). Run "npm run build" in web/ and commit it.`);
} else {
  for (const [path, content] of outdated) {
    mkdirSync(dirname(join(dist, path)), { recursive: true });
    writeFileSync(join(dist, path), content);
  }
  for (const path of leftOver) rmSync(join(dist, path));
}
console.log(`web/dist is up to date: ${gzipped} bytes gzipped`);
