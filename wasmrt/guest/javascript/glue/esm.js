// The engine's module loader. Whatever is no ES module gets a small one that stands for it.
import { parse as scanExports } from "cjs-module-lexer";
import { builtinName, builtins } from "./builtins.js";
import { findPackage, isPath, load } from "./commonjs.js";
import { codedError } from "./errors.js";
import { isFile } from "./fs-files.js";
import { path } from "./path.js";
import { compileScript, folderOf, readModule, readSource } from "./source.js";
import { sys } from "./sys.js";
import { fileURLToPath, isFileURL, urlOf } from "./url.js";

/**
 * @param {string} specifier
 * @param {string} importer a URL, or the path of a CommonJS file
 * @returns {string} a URL
 */
export function resolveModule(specifier, importer) {
  const name = builtinName(specifier);
  if (name) return `node:${name}`;
  const from = isFileURL(importer) ? fileURLToPath(importer) : importer;
  const wanted = isFileURL(specifier) ? fileURLToPath(specifier) : specifier;
  const file = isPath(wanted) ? path.resolve(folderOf(from), wanted) : findPackage(wanted, from);
  if (file && isFile(file)) return urlOf(file);
  const what = file ? `module '${file}'` : `package '${specifier}'`;
  throw codedError(Error, "ERR_MODULE_NOT_FOUND", `Cannot find ${what} imported from ${from}`);
}

/** @param {string[]} names */
function standIn(names) {
  const importable = names.filter((name) => name !== "default" && /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name));
  const bindings = importable.map((name, i) => `const _${i} = value.${name}; export { _${i} as ${name} };`);
  return `const value = import.meta.load(); export default value; ${bindings.join("")}`;
}

/**
 * Gives a module's code and fills in its import.meta.
 * @param {string} url
 * @param {object} meta
 */
export function loadModule(url, meta) {
  if (!isFileURL(url)) {
    const exports = builtins.get(url.slice("node:".length));
    Object.assign(meta, { load: () => exports });
    return standIn(Object.keys(exports));
  }
  const filename = fileURLToPath(url);
  const isJSON = filename.endsWith(".json");
  if (isJSON || compileScript(filename)) {
    Object.assign(meta, { load: () => load(filename, null) });
    return standIn(isJSON ? [] : exportedNames(filename));
  }
  /** @param {string} specifier */
  const resolve = (specifier) => resolveModule(specifier, url);
  Object.assign(meta, { dirname: folderOf(filename), filename, resolve, url });
  return readModule(filename);
}

/** @param {string} file */
function exportedNames(file) {
  const { exports, reexports } = scanExports(readSource(file));
  if (reexports.length > 0) sys.lacks("names that a CommonJS module exports from another");
  return exports;
}

/** Links Node's modules ahead of every run. */
export function prepareBuiltins() {
  // The exports of process differ from run to run.
  for (const name of builtins.keys()) if (name !== "process") sys.startModule(`node:${name}`);
}
