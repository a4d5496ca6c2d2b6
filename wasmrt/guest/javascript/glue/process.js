import { checked, wrongType } from "./errors.js";
import { EventEmitter } from "./events.js";
import { partial } from "./lacking.js";
import { path } from "./path.js";
import { sys } from "./sys.js";
import { nextTick } from "./ticks.js";

/** The release whose behaviour the glue follows. */
const VERSION = "20.19.0";
export const DIRECTORY = 3;
const ENOTDIR = 54;

let directory = sys.workDir;
let exiting = false;
/** @type {Record<string, string> | undefined} */
let environment;

/** @param {[number, number]} [since] */
function hrtime(since = [0, 0]) {
  const nanoseconds = Math.round(sys.now() * 1e6) - since[0] * 1e9 - since[1];
  return [Math.floor(nanoseconds / 1e9), nanoseconds % 1e9];
}
hrtime.bigint = () => BigInt(Math.round(sys.now() * 1e6));

export function announceExit() {
  if (exiting) return;
  exiting = true;
  process.emit("exit", process.exitCode ?? 0);
}

function memoryUsage() {
  const [heapUsed, rss] = sys.memory();
  return { rss, heapTotal: rss, heapUsed, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = () => sys.memory()[1];

/** @type {any} */
const process = Object.assign(new EventEmitter(), {
  argv: [],
  argv0: "node",
  execArgv: [],
  execPath: "/usr/bin/node",
  exitCode: undefined,
  title: "node",
  pid: 1,
  platform: "linux",
  arch: "x64",
  version: `v${VERSION}`,
  versions: { node: VERSION },
  nextTick,
  hrtime,
  memoryUsage,
  uptime: () => sys.now() / 1000,
  cwd: () => directory,

  /** @param {string} target */
  chdir(target) {
    const absolute = path.resolve(target);
    const status = checked(sys.stat(absolute), "chdir", directory, target);
    if (typeof status !== "number" && status[0] !== DIRECTORY) checked(-ENOTDIR, "chdir", directory, target);
    directory = absolute;
  },

  /** @param {unknown} [code] */
  exit(code) {
    if (code != null && !Number.isInteger(Number(code))) throw wrongType("code", "of type number", code);
    if (code !== undefined) process.exitCode = code;
    announceExit();
    sys.exit(Number(process.exitCode ?? 0));
  },

  /** @type {(warning: string | Error, type?: unknown) => void} */
  emitWarning(warning, type) {
    const name = typeof type === "string" ? type : "Warning";
    const error = typeof warning === "string" ? Object.assign(new Error(warning), { name }) : warning;
    nextTick(() => {
      sys.write(2, `(node:${process.pid}) ${error.name}: ${error.message}\n`, -1);
      process.emit("warning", error);
    });
  },
});

function readEnvironment() {
  const variables = Object.fromEntries(sys.environment().map((variable) => variable.split(/=(.*)/s)));
  return new Proxy(variables, { set: (target, name, value) => Reflect.set(target, name, String(value)) });
}

Object.defineProperties(process, {
  [Symbol.toStringTag]: { value: "process" },
  // Feature tests of packages that also run in browsers.
  browser: { value: undefined, writable: true },
  env: {
    enumerable: true,
    get: () => (environment ??= readEnvironment()),
    set(variables) {
      environment = variables;
    },
  },
});

export default partial("process", process);
