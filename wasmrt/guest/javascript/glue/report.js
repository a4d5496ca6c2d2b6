// What a program's last error looks like.
import { codedError } from "./errors.js";
import { isFile } from "./fs-files.js";
import { inspect } from "./inspect.js";
import process from "./process.js";
import { readSource } from "./source.js";
import { sys } from "./sys.js";
import { fileURLToPath, isFileURL } from "./url.js";

const { exit } = process;
const MAX_EXCERPT = 1000;
const FAILED_HANDLER = 7;

/**
 * The line that an error came from, with a caret under the place.
 * @param {any} error
 */
function excerpt(error) {
  const frame = /^ {4}at (?:.*? \()?((?:file:\/\/)?\/.*:\d+:\d+)\)?$/m.exec(
    error instanceof Error ? `${error.stack}` : "",
  );
  const [, name, lineNumber, column] = /^(.*):(\d+):(\d+)$/.exec(frame?.[1] ?? sys.thrownAt(error) ?? "") ?? [];
  const file = isFileURL(name) ? fileURLToPath(name) : name;
  if (!file || !isFile(file)) return "";
  const lines = readSource(file).trimEnd().split(/\r?\n/);
  // The parser notices what was left open only in the wrapper, past the last line.
  const number = Math.min(Number(lineNumber), lines.length);
  const line = lines[number - 1];
  if (line.length > MAX_EXCERPT) return `${name}:${number}\n\n`;
  const before = number < Number(lineNumber) ? [...line] : [...line].slice(0, Number(column) - 1);
  return `${name}:${number}\n${line}\n${before.map((character) => (character === "\t" ? "\t" : " ")).join("")}^\n\n`;
}

/** @param {unknown} error */
export function explain(error) {
  sys.beginReport();
  sys.write(2, `${excerpt(error)}${typeof error === "string" ? error : inspect(error)}\n`, -1);
}

/**
 * @param {unknown} error
 * @param {string} [origin]
 */
export function uncaught(error, origin = "uncaughtException") {
  try {
    process.emit("uncaughtExceptionMonitor", error, origin);
    if (process.emit("uncaughtException", error, origin)) return;
  } catch (failure) {
    explain(failure);
    sys.exit(FAILED_HANDLER);
  }
  explain(error);
  exit(1);
}

/**
 * @param {any} reason
 * @param {Promise<unknown>} promise
 */
export function unhandled(reason, promise) {
  if (process.emit("unhandledRejection", reason, promise)) return;
  if (sys.classOf(reason) === "Error" || (sys.classOf(reason) && Object.hasOwn(reason, "stack"))) {
    uncaught(reason, "unhandledRejection");
    return;
  }
  const message = `A promise was rejected with the reason "${typeof reason === "string" ? reason : inspect(reason)}", and nothing handled it.`;
  uncaught(sys.markInexact(codedError(Error, "ERR_UNHANDLED_REJECTION", message)), "unhandledRejection");
}
