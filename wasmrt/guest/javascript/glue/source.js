// Reading and compiling the program's files, and telling CommonJS from ES modules as Node does.
import { isFile, readFileSync } from "./fs-files.js";
import { sys } from "./sys.js";

const WRAPPER = "(function (exports, require, module, __filename, __dirname) { ";
/** What only an ES module may have: import and export, await at the top, or a declaration of the wrapper's names. */
const moduleSyntax =
  /\b(?:import|export|await)\b|\b(?:const|let|class)\s+(?:exports|require|module|__filename|__dirname)\b/;
/** QuickJS cannot parse import attributes, and a file's extension says as much. */
const jsonAttribute = /(?<=\bfrom\s*(?:"[^"\n]*"|'[^'\n]*') *)(?:with|assert) *\{ *type *: *["']json["'] *\}/g;

/**
 * @param {string} file
 * @returns {string}
 */
export function readSource(file) {
  const text = /** @type {string} */ (readFileSync(file, "utf8"));
  const code = text[0] === "\ufeff" ? text.slice(1) : text;
  return code.startsWith("#!") ? `//${code.slice(2)}` : code;
}

/** @param {string} file */
export function readModule(file) {
  return readSource(file).replace(jsonAttribute, (attribute) => " ".repeat(attribute.length));
}

/** @param {string} file */
export function readJSON(file) {
  return JSON.parse(readSource(file));
}

/** @param {string} file */
export const folderOf = (file) => file.slice(0, file.lastIndexOf("/"));

/**
 * @param {string} file
 * @returns {string | undefined} "module" or "commonjs", if the name or the nearest package.json says which
 */
function declaredType(file) {
  if (file.endsWith(".mjs")) return "module";
  if (file.endsWith(".cjs")) return "commonjs";
  for (let folder = folderOf(file); folder; folder = folderOf(folder)) {
    if (isFile(`${folder}/package.json`)) return readJSON(`${folder}/package.json`).type;
  }
  return undefined;
}

/**
 * Compiles a CommonJS file to its function. For an ES module the result is null.
 * @param {string} file
 * @returns {Function | null}
 */
export function compileScript(file) {
  const type = declaredType(file);
  if (type === "module") return null;
  const code = readSource(file);
  try {
    return sys.evaluateScript(file, `${WRAPPER}${code}\n})`, WRAPPER.length);
  } catch (error) {
    if (type === "commonjs" || !moduleSyntax.test(code)) throw withoutWrapper(error, code);
    try {
      checkModule(file);
    } catch (moduleError) {
      // The reading that got further is the one that was meant.
      throw lineOf(moduleError) > lineOf(error) ? moduleError : withoutWrapper(error, code);
    }
    return null;
  }
}

/**
 * What a file leaves open is noticed only at the wrapper's end.
 * @param {any} error
 * @param {string} code
 */
function withoutWrapper(error, code) {
  if (!(lineOf(error) >= code.split("\n").length + 1)) return error;
  const message = "Unexpected end of input";
  return Object.assign(new SyntaxError(message), { stack: `SyntaxError: ${message}${sys.framesOf(error)}` });
}

/** A syntax error's line, with its column as the fraction. @param {any} error */
function lineOf(error) {
  const [, line, column] = /:(\d+):(\d+)$/m.exec(sys.framesOf(error)) ?? [];
  return Number(line) + Number(column) / 1e6;
}

/** The name differs from the module's URL, under which it would count as loaded. @param {string} file */
export function checkModule(file) {
  sys.checkModule(file, readModule(file));
}
