import { format, inspect } from "./inspect.js";
import { lacking } from "./lacking.js";
import process from "./process.js";
import { stderr, stdout } from "./stdio.js";
import { sys } from "./sys.js";
import { table } from "./table.js";

/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Map<string, number>} */
const stopwatches = new Map();
let indent = "";

/**
 * @param {any} stream
 * @param {string} text
 */
function print(stream, text) {
  stream.write(`${indent ? indent + text.replaceAll("\n", `\n${indent}`) : text}\n`);
}

/**
 * @param {string} name
 * @param {any} stream
 * @returns {(...values: unknown[]) => void}
 */
function printer(name, stream) {
  /** @param {unknown[]} values */
  const formatAndPrint = (...values) => print(stream, format(...values));
  const log = sys.printer(stream.fd, stream, stream.write, formatAndPrint);
  return Object.defineProperty(log, "name", { value: name });
}

/** @param {number} milliseconds */
function duration(milliseconds) {
  return milliseconds >= 1000 ? `${(milliseconds / 1000).toFixed(3)}s` : `${Number(milliseconds.toFixed(3))}ms`;
}

/** @type {(label?: string, ...values: unknown[]) => void} */
function timeLog(label = "default", ...values) {
  const start = stopwatches.get(`${label}`);
  if (start === undefined) process.emitWarning(`No such label '${label}' for console.timeEnd()`);
  else console.log("%s: %s", label, duration(sys.now() - start), ...values);
}

/** @param {unknown[]} labels */
function group(...labels) {
  if (labels.length > 0) console.log(...labels);
  indent += "  ";
  sys.setIndented(true);
}

export const console = {
  log: printer("log", stdout),
  info: printer("info", stdout),
  debug: printer("debug", stdout),
  dirxml: printer("dirxml", stdout),
  warn: printer("warn", stderr),
  error: printer("error", stderr),
  group,
  groupCollapsed: group,
  groupEnd() {
    indent = indent.slice(2);
    sys.setIndented(indent !== "");
  },
  /** @type {(value: unknown, options?: object) => void} */
  dir: (value, options) => print(stdout, inspect(value, { customInspect: false, ...options })),
  /** @type {(data: unknown, properties?: string[]) => void} */
  table: (data, properties) => console.log(data !== null && typeof data === "object" ? table(data, properties) : data),
  /** @param {unknown[]} values */
  trace(...values) {
    const trace = { name: "Trace", message: format(...values), stack: "" };
    sys.captureStackTrace(trace);
    console.error(trace.stack);
  },
  /** @type {(condition: unknown, ...values: unknown[]) => void} */
  assert(condition, ...values) {
    if (!condition) console.warn(`Assertion failed${values.length > 0 ? `: ${values.shift()}` : ""}`, ...values);
  },
  count(label = "default") {
    counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
    console.log(`${label}: ${counts.get(`${label}`)}`);
  },
  countReset(label = "default") {
    counts.delete(`${label}`);
  },
  time(label = "default") {
    if (!stopwatches.has(`${label}`)) stopwatches.set(`${label}`, sys.now());
  },
  timeLog,
  timeEnd(label = "default") {
    timeLog(label);
    stopwatches.delete(`${label}`);
  },
  // As in Node when stdout is no terminal.
  clear() {},
};
lacking(console, "console.", "Console profile profileEnd timeStamp");
