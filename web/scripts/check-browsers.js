// Fails if src uses anything that, by MDN's data, one of the oldest supported browsers lacks.
// Syntax is not looked at, because the build lowers it.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parse as parseScript } from "acorn";
import { simple as walkScript } from "acorn-walk";
import { generate, parse as parseStyles, walk as walkStyles } from "css-tree";
import { transformSync } from "esbuild";
import { OLDEST } from "../src/compat/oldest.js";

/** @typedef {import("@mdn/browser-compat-data").Identifier} Feature */
/** @typedef {(name: string, ...meanings: (Feature | undefined)[]) => void} Use */

/** @type {import("@mdn/browser-compat-data").CompatData} */
const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const ALLOWED = new Set([
  // src/compat/polyfills.ts supplies these.
  ...[".at()", ".findLast()", ".findLastIndex()", "Object.hasOwn", ".showModal()"],
  // The build adds a prefix for this.
  "appearance",
  // The button that uses these shows only where the first is true.
  ...["document.fullscreenEnabled", "document.fullscreenElement", "document.exitFullscreen"],
  ...[".exitFullscreen()", ".requestFullscreen()"],
  // A page that goes without these only looks a little plainer.
  ...["accent-color", "text-wrap", "text-wrap: balance", "text-wrap: pretty", "scrollbar-width", "scrollbar-gutter"],
  ...["overscroll-behavior", "overflow-anchor", "resize", "cursor", "user-select", "contain", "print-color-adjust"],
  ...["overflow-wrap", "justify-content", "align-content", "::-webkit-scrollbar"],
  ...[":focus-visible", "::backdrop", "::selection", "::marker", ":fullscreen", "@page", "break-before", "break-after"],
]);

/** @param {Feature} feature */
function lacking(feature) {
  return Object.entries(OLDEST).filter(([browser, oldest]) => {
    const support = feature.__compat?.support[/** @type {keyof typeof OLDEST} */ (browser)];
    const version = (/** @type {string | false | undefined} */ text) => Number.parseFloat(`${text}`.replace("≤", ""));
    return ![support ?? { version_added: "1" }]
      .flat()
      .some(
        (s) =>
          !(s.flags || s.prefix || s.alternative_name) &&
          version(s.version_added) <= oldest &&
          !(version(s.version_removed) <= oldest),
      );
  });
}

/** @type {Record<string, Feature>} */
const globals = { ...api, ...javascript.builtins };
const owners = Object.values(globals);

/** The dictionary without what every object inherits. @param {Feature | undefined} parent @param {string} name */
const child = (parent, name) => (parent && Object.hasOwn(parent, name) ? parent[name] : undefined);

/** The data lists these units by family. */
const UNITS = /** @type {const} */ ([
  [/^[dsl]v(h|w|i|b|min|max)$/, "viewport_percentage_units_dynamic"],
  [/^cq/, "container_query_length_units"],
]);

/**
 * A browser skips a declaration that it cannot read, and keeps an earlier one. It cannot tell with a var() inside.
 * @param {import("css-tree").Declaration} node
 * @param {import("css-tree").Block | null} block
 */
function hasFallback(node, block) {
  const first = block?.children
    .toArray()
    .find((other) => other.type === "Declaration" && other.property === node.property);
  return !!first && first !== node && !node.property.startsWith("--") && !generate(node).includes("var(");
}

/** @param {string} text @param {Use} use @param {import("css-tree").ParseOptions} [options] */
function readStyles(text, use, options) {
  const functions = /** @type {Feature[]} */ ([css.types, ...Object.values(css.types ?? {})]);
  walkStyles(parseStyles(text, { parseCustomProperty: true, ...options }), {
    /** @this {import("css-tree").WalkContext} @param {import("css-tree").CssNode} node */
    enter(node) {
      const property = this.declaration?.property ?? "";
      switch (node.type) {
        case "Atrule":
          return node.name === "supports" ? this.skip : use(`@${node.name}`, child(css["at-rules"], node.name));
        case "Declaration":
          if (hasFallback(node, this.block)) return this.skip;
          return node.property.startsWith("-") || use(node.property, child(css.properties, node.property));
        case "Identifier":
          return (
            ALLOWED.has(property) || use(`${property}: ${node.name}`, child(child(css.properties, property), node.name))
          );
        case "Function":
          return use(`${node.name}()`, ...functions.map((type) => child(type, node.name)));
        case "Dimension":
          return use(
            node.unit,
            child(css.types?.length, UNITS.find(([unit]) => unit.test(node.unit))?.[1] ?? node.unit),
          );
        case "PseudoClassSelector":
        case "PseudoElementSelector":
          // A browser drops the whole rule for a selector that it does not know, unless that is inside one of these.
          if (["is", "where"].includes(node.name) && !generate(node).includes(":has(")) return this.skip;
          return use(generate(node).replace(/\(.*/, ""), child(css.selectors, node.name));
      }
    },
  });
}

/**
 * @param {string} path
 * @param {Use} use
 * @param {Set<string>} ownNames collects the names that src gives to things
 */
function readScript(path, use, ownNames) {
  const { code } = transformSync(readFileSync(path), { loader: path.endsWith("x") ? "tsx" : "ts", target: "es2022" });
  const tree = parseScript(code, { ecmaVersion: "latest", sourceType: "module" });
  const nameOf = (/** @type {import("acorn").AnyNode} */ node) => (node.type === "Identifier" ? node.name : "");
  // "typeof X" and "x?.y" are how a script asks first.
  const asked = (/** @type {string} */ name) => code.includes(`typeof ${name}`) || code.includes(`${name}?.`);
  const useGlobal = (/** @type {string} */ name) =>
    asked(name) || use(name, child(globals, name) ?? child(api?.Window, name));
  walkScript(tree, {
    NewExpression: ({ callee }) => useGlobal(nameOf(callee)),
    CallExpression({ callee, optional }) {
      if (callee.type !== "MemberExpression") return useGlobal(nameOf(callee));
      const name = nameOf(callee.property);
      if (optional || asked(name) || child(globals, nameOf(callee.object))) return;
      // The receiver's type is unknown, so any interface with such a method might be meant.
      use(`.${name}()`, ...owners.map((owner) => child(owner, name)));
    },
    MemberExpression({ object, property }) {
      const [owner, name] = [nameOf(object), nameOf(property)];
      const feature = child(
        globals,
        { navigator: "Navigator", crypto: "Crypto", document: "Document" }[owner] ?? owner,
      );
      if (!asked(name)) use(`${owner}.${name}`, child(feature, `${name}_static`) ?? child(feature, name));
    },
    Property({ key, value }) {
      ownNames.add(nameOf(key));
      if (nameOf(key) !== "style" || value.type !== "ObjectExpression") return;
      for (const style of value.properties) {
        if (style.type === "Property") readStyles(`${nameOf(style.key)}: 0`, use, { context: "declarationList" });
      }
    },
    MethodDefinition: ({ key }) => ownNames.add(nameOf(key)),
    FunctionDeclaration: ({ id }) => id && ownNames.add(id.name),
    Pattern: (node) => ownNames.add(nameOf(node)),
  });
}

const folder = resolve(process.argv[2] ?? fileURLToPath(new URL("../src", import.meta.url)));
const ownNames = new Set();
/** @type {Map<string, string>} the name behind each complaint */
const faults = new Map();
for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
  /** @type {Use} */
  const use = (name, ...meanings) => {
    const gaps = meanings.flatMap((feature) => (feature?.__compat ? [lacking(feature)] : []));
    if (ALLOWED.has(name) || !gaps[0] || gaps.some((browsers) => browsers.length === 0)) return;
    faults.set(`${file}: ${name} is missing from ${gaps[0].map((browser) => browser.join(" ")).join(", ")}`, name);
  };
  if (file.endsWith(".css")) readStyles(readFileSync(join(folder, file), "utf8"), use);
  if (/\.tsx?$/.test(file)) readScript(join(folder, file), use, ownNames);
}
const isStyle = (/** @type {string} */ name) => !!child(css.properties, name);
const complaints = [...faults].filter(([, name]) => isStyle(name) || !ownNames.has(name.replace(/^\.|\(\)$/g, "")));
for (const [complaint] of complaints) console.error(complaint);
if (complaints.length > 0) {
  console.error('Do without these, or guard them with @supports, "?." or typeof.');
  process.exit(1);
}
