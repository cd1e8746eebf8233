// Bundles src into dist. With --check it writes nothing, and fails if dist is not what src builds.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, parse, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { OLDEST } from "../src/compat/oldest.js";

const FIRST_LOAD_LIMIT = 100_000;
const ENTRY = "src/main.tsx";
const web = fileURLToPath(new URL("..", import.meta.url));
const dist = join(web, "dist");

/** @param {string} path */
const read = (path) => readFileSync(join(web, path));

/** @param {string} path */
const fromWeb = (path) => relative(web, path).replaceAll("\\", "/");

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

/**
 * Has every part that loads on demand import the entry point. esbuild makes one file for each set of importers, so
 * without this the first load would be cut into dozens of small files, each a round trip on a slow network.
 * @type {import("esbuild").Plugin}
 */
const keepFirstLoadWhole = {
  name: "keep-first-load-whole",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { namespace: "part", path: fromWeb(join(resolveDir, path)) } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({
      contents: `import "./${ENTRY}"; export * from "./${path}";`,
      resolveDir: web,
    }));
  },
};

/** @returns {Promise<[string, string][]>} the sheets of artSheets.ts, by path */
async function artSheets() {
  const options = { absWorkingDir: web, entryPoints: ["scripts/artSheets.ts"], bundle: true };
  const [script] = (await build({ ...options, format: "esm", write: false })).outputFiles;
  return (await import(`data:text/javascript,${encodeURIComponent(script?.text ?? "")}`)).sheets;
}

/** @returns {Promise<{files: Map<string, Buffer>, firstLoad: Buffer[]}>} dist by path, and what every page fetches */
async function bundle() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: web,
    entryPoints: [ENTRY],
    outdir: ".",
    entryNames: "assets/[name]-[hash]",
    chunkNames: "assets/[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: ["es2022", `ios${OLDEST.safari_ios}`, `chrome${OLDEST.chrome}`, `firefox${OLDEST.firefox}`],
    // esbuild counts \p{L} as missing wherever the newest Unicode is.
    supported: { "regexp-unicode-property-escapes": true },
    // Any other pattern that is too new cannot be lowered, and would throw in the browser.
    logOverride: { "unsupported-regexp": "error" },
    loader: { ".svg": "dataurl", ".md": "text" },
    plugins: [keepFirstLoadWhole],
    // The hashes must not depend on where node_modules really is.
    preserveSymlinks: true,
    metafile: true,
    write: false,
  });
  const built = new Map(outputFiles.map((file) => [fromWeb(file.path), Buffer.from(file.contents)]));
  const [entryPath, entry] = Object.entries(metafile.outputs).find(([, file]) => file.entryPoint === ENTRY) ?? [];
  const [script, styles] = [built.get(entryPath ?? ""), built.get(entry?.cssBundle ?? "")];
  if (!entry || !script || !styles) throw new Error(`${ENTRY} gave no script or no styles.`);

  // The entry's stylesheet has the styles of every part too, so the cascade never depends on what has loaded.
  const files = new Map([...built].filter(([path]) => path.endsWith(".js") && path !== entryPath));
  const eager = entry.imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path);
  let page = read("src/index.html").toString();
  // Naming these in the page fetches them beside the entry and not after it.
  page = page.replace("<script ", `${eager.map((path) => `<script type="module" src="${path}"></script>`).join("")}$&`);
  const named = {
    "main.js": Buffer.from(`${script}${notices()}\n`),
    "main.css": styles,
    "favicon.svg": read("src/ui/favicon.svg"),
  };
  for (const [name, content] of Object.entries(named)) {
    const path = hashedPath(name, content);
    files.set(path, content);
    page = page.replace(`"${name}"`, `"${path}"`);
  }
  files.set("index.html", Buffer.from(page));
  for (const [path, sheet] of await artSheets()) files.set(path, Buffer.from(sheet));
  const firstLoad = [...files].filter(([path]) => path === "index.html" || page.includes(`"${path}"`));
  return { files, firstLoad: firstLoad.map(([, content]) => content) };
}

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}

const { files, firstLoad } = await bundle();
const gzipped = firstLoad.reduce((sum, content) => sum + gzipSync(content).length, 0);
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
console.log(`web/dist is up to date: the first load is ${gzipped} bytes gzipped`);
