import { inspect } from "./inspect.js";
import { sys } from "./sys.js";

/**
 * An error with one of Node's codes, which also heads its stack.
 * @param {ErrorConstructor} Kind
 * @param {string} code
 * @param {string} message
 */
export function codedError(Kind, code, message) {
  const error = Object.assign(new Kind(message), { code });
  error.stack = error.stack?.replace(":", ` [${code}]:`);
  return error;
}

/** @param {unknown} value */
function describe(value) {
  if (value == null) return String(value);
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") return `an instance of ${value.constructor?.name}`;
  return `type ${typeof value} (${inspect(value)})`;
}

/**
 * @param {string} name
 * @param {string} expected such as "of type string"
 * @param {unknown} value
 */
export function wrongType(name, expected, value) {
  const message = `The "${name}" argument must be ${expected}. Received ${describe(value)}`;
  return codedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

/**
 * @param {unknown} value
 * @param {string} [name]
 */
export function checkFunction(value, name = "callback") {
  if (typeof value !== "function") throw wrongType(name, "of type function", value);
}

/** WASI's error numbers, with libuv's name, number and words. @type {Record<number, [string, number, string]>} */
const systemErrors = {
  2: ["EACCES", 13, "permission denied"],
  8: ["EBADF", 9, "bad file descriptor"],
  10: ["EBUSY", 16, "resource busy or locked"],
  20: ["EEXIST", 17, "file already exists"],
  22: ["EFBIG", 27, "file too large"],
  28: ["EINVAL", 22, "invalid argument"],
  29: ["EIO", 5, "i/o error"],
  31: ["EISDIR", 21, "illegal operation on a directory"],
  33: ["EMFILE", 24, "too many open files"],
  37: ["ENAMETOOLONG", 36, "name too long"],
  44: ["ENOENT", 2, "no such file or directory"],
  51: ["ENOSPC", 28, "no space left on device"],
  54: ["ENOTDIR", 20, "not a directory"],
  55: ["ENOTEMPTY", 39, "directory not empty"],
  63: ["EPERM", 1, "operation not permitted"],
  69: ["EROFS", 30, "read-only file system"],
  70: ["ESPIPE", 29, "invalid seek"],
};
const EIO = 29;

/**
 * Passes on what a system call returned, or throws its failure as Node does.
 * @template T
 * @param {T} result
 * @param {string} syscall
 * @param {string} [path]
 * @param {string} [dest]
 * @returns {T}
 */
export function checked(result, syscall, path, dest) {
  if (typeof result !== "number" || result >= 0) return result;
  const [code, errno, words] = systemErrors[-result] ?? systemErrors[EIO];
  const subject = (path === undefined ? "" : ` '${path}'`) + (dest === undefined ? "" : ` -> '${dest}'`);
  const error = Object.assign(new Error(`${code}: ${words}, ${syscall}${subject}`), { errno: -errno, code, syscall });
  Object.assign(error, path !== undefined && { path }, dest !== undefined && { dest });
  throw systemErrors[-result] ? error : sys.markInexact(error);
}
