// Bundles the glue and its packages into the one script that the guest evaluates: node bundle.js OUTPUT
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "esbuild";

/** What packages ask for, and what they get instead. */
const substitutes = {
  "process/": "glue/process.js",
  "util/": "glue/inspect.js",
  // Its other builds need WebAssembly.
  "cjs-module-lexer": "node_modules/cjs-module-lexer/lexer.js",
};

/** node-inspect-extracted is itself a bundle. Filling its module cache gives it the engine's view of values. */
const moduleCache = "e={};function r(n)";
const filledCache = `e=require(${JSON.stringify(resolve("glue/inspect-bindings.js"))}).modules;function r(n)`;

/** @type {import("esbuild").Plugin} */
const adapt = {
  name: "adapt",
  setup(bundler) {
    for (const [name, file] of Object.entries(substitutes)) {
      bundler.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: resolve(file) }));
    }
    bundler.onLoad({ filter: /node-inspect-extracted.dist/ }, async ({ path }) => {
      const code = await readFile(path, "utf8");
      if (!code.includes(moduleCache)) throw new Error(`${path} does not contain ${moduleCache}`);
      return { contents: code.replace(moduleCache, filledCache) };
    });
  },
};

await build({
  entryPoints: ["glue/main.js"],
  outfile: process.argv[2],
  bundle: true,
  format: "iife",
  platform: "neutral",
  mainFields: ["main"],
  alias: { stream: "readable-stream/lib/stream.js" },
  target: "es2022",
  banner: { js: '"use strict";' },
  minifyWhitespace: true,
  plugins: [adapt],
  logLevel: "error",
});
