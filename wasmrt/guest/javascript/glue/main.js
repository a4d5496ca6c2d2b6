// Evaluated once, before the snapshot. Each run calls main.
import "./sys.js";
import "./globals.js";
import { runMain } from "./commonjs.js";
import { loadModule, prepareBuiltins, resolveModule } from "./esm.js";
import { isAlive, runLoop } from "./loop.js";
import { path } from "./path.js";
import process, { announceExit } from "./process.js";
import { explain, uncaught, unhandled } from "./report.js";
import { checkModule, compileScript } from "./source.js";
import { PENDING, sys } from "./sys.js";
import { failures, guarded, trackRejection, turn } from "./ticks.js";
import { urlOf } from "./url.js";

const UNSETTLED_AWAIT = 13;

/** @param {string} name */
const absolute = (name) => (name.includes("/") ? path.resolve(name) : `${sys.workDir}/${name}`);

/** @param {string[]} names */
function checkSyntax(names) {
  try {
    for (const name of new Set(names)) {
      if (/\.[cm]?js$/.test(name) && !compileScript(absolute(name))) checkModule(absolute(name));
    }
    return 0;
  } catch (error) {
    explain(error);
    return 1;
  }
}

/** @param {string} file */
function run(file) {
  /** @type {Promise<void> | undefined} */
  let evaluation;
  turn(() => {
    const script = compileScript(file);
    if (script) return runMain(file, script);
    evaluation = sys.startModule(urlOf(file))[0].catch(uncaught);
    // Node evaluates a module inside a microtask, so those come before process.nextTick.
    return sys.runJobs();
  });
  do {
    runLoop();
    if (process._events.beforeExit) turn(() => process.emit("beforeExit", process.exitCode ?? 0));
  } while (isAlive());
  if (evaluation && sys.promiseDetails(evaluation)[0] === PENDING) process.exitCode ??= UNSETTLED_AWAIT;
  guarded(announceExit);
}

/**
 * @param {string[]} args
 * @returns {number} the exit code, unless process.exit gave it
 */
function main(args) {
  if (args[1] === "--compile") return checkSyntax(args.slice(2));
  if (args.length < 2) throw new Error("usage: node [--compile] FILE [ARGUMENT...]");
  args[0] = process.execPath;
  args[1] = absolute(args[1]);
  process.argv = args;
  run(args[1]);
  return Number(process.exitCode ?? 0);
}

Object.assign(failures, { uncaught, unhandled });
sys.setHooks({ main, resolve: resolveModule, load: loadModule, rejection: trackRejection });
prepareBuiltins();
