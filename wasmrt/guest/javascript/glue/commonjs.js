import { builtinName, builtins } from "./builtins.js";
import { codedError, wrongType } from "./errors.js";
import { isFile } from "./fs-files.js";
import { partial, unsupported } from "./lacking.js";
import { path } from "./path.js";
import { compileScript, folderOf, readJSON } from "./source.js";
import { PENDING, REJECTED, sys } from "./sys.js";
import { trackRejection } from "./ticks.js";
import { fileURLToPath, isFileURL, urlOf } from "./url.js";

/** @type {Record<string, Module>} */
const cache = Object.create(null);
/** @type {Module | undefined} */
let mainModule;

class Module {
  /**
   * @param {string} filename
   * @param {Module | null} parent
   */
  constructor(filename, parent) {
    this.id = filename;
    this.path = folderOf(filename);
    /** @type {unknown} */
    this.exports = {};
    this.filename = filename;
    this.loaded = false;
    this.parent = parent;
  }
}

/** @param {string} specifier */
export const isPath = (specifier) => /^(\/|\.\.?(\/|$))/.test(specifier);

/**
 * @param {string} base
 * @returns {string | undefined}
 */
function findFile(base) {
  const file = [base, `${base}.js`, `${base}.json`].find(isFile);
  if (file) return file;
  const manifest = isFile(`${base}/package.json`) ? readJSON(`${base}/package.json`) : {};
  if (manifest.exports) unsupported("the exports field of package.json");
  const main = manifest.main && path.resolve(base, manifest.main);
  return (main && main !== base && findFile(main)) || [`${base}/index.js`, `${base}/index.json`].find(isFile);
}

/**
 * Looks in node_modules folders. The host may have a package that the program did not bring.
 * @param {string} specifier
 * @param {string} importer
 */
export function findPackage(specifier, importer) {
  for (let folder = folderOf(importer); folder; folder = folderOf(folder)) {
    const file = findFile(`${folder}/node_modules/${specifier}`);
    if (file) return file;
  }
  sys.lacks(`module ${specifier}`);
  return undefined;
}

/**
 * @param {string} specifier
 * @param {Module} module
 */
function resolve(specifier, module) {
  const file = isPath(specifier)
    ? findFile(path.resolve(module.path, specifier))
    : findPackage(specifier, module.filename);
  if (file) return file;
  const requireStack = [];
  for (let link = /** @type {Module | null} */ (module); link; link = link.parent) requireStack.push(link.filename);
  const error = new Error(`Cannot find module '${specifier}'\nRequire stack:\n- ${requireStack.join("\n- ")}`);
  throw Object.assign(error, { code: "MODULE_NOT_FOUND", requireStack });
}

/** @param {Module} module */
function requireFor(module) {
  /** @param {string} specifier */
  function require(specifier) {
    if (typeof specifier !== "string") throw wrongType("id", "of type string", specifier);
    const name = builtinName(specifier);
    return name ? builtins.get(name) : load(resolve(specifier, module), module);
  }
  /** @param {string} specifier */
  require.resolve = (specifier) => (builtinName(specifier) ? specifier : resolve(specifier, module));
  require.main = mainModule;
  require.cache = cache;
  return require;
}

/** @param {string} file */
function requireModule(file) {
  const [done, namespace] = sys.startModule(urlOf(file));
  const [state, result] = sys.promiseDetails(done);
  if (state === PENDING) {
    const message = "require() cannot be used on an ESM graph with top-level await. Use import() instead.";
    throw sys.markInexact(codedError(Error, "ERR_REQUIRE_ASYNC_MODULE", message));
  }
  if (state !== REJECTED) return namespace;
  trackRejection(done, result, true);
  throw result;
}

/**
 * @param {Module} module
 * @param {Function} script
 */
function execute(module, script) {
  script.call(module.exports, module.exports, requireFor(module), module, module.filename, module.path);
}

/**
 * @param {string} file
 * @param {Module | null} parent
 * @returns {any} the file's exports
 */
export function load(file, parent) {
  if (cache[file]) return cache[file].exports;
  const module = new Module(file, parent);
  cache[file] = module;
  try {
    const script = file.endsWith(".json") ? undefined : compileScript(file);
    if (script) execute(module, script);
    else module.exports = script === null ? requireModule(file) : readJSON(file);
    module.loaded = true;
  } finally {
    if (!module.loaded) delete cache[file];
  }
  return module.exports;
}

/**
 * @param {string} file
 * @param {Function} script
 */
export function runMain(file, script) {
  mainModule = cache[file] = new Module(file, null);
  mainModule.id = ".";
  execute(mainModule, script);
  mainModule.loaded = true;
}

/** @param {string} from a path or a file URL */
const createRequire = (from) => requireFor(new Module(isFileURL(from) ? fileURLToPath(from) : from, null));

builtins.set("module", partial("module", { createRequire }));
