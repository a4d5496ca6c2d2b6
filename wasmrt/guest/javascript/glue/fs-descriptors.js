// The synchronous file functions that work on descriptors.
import { Buffer, bytesOf, isUtf8 } from "./buffer.js";
import { checked, wrongType } from "./errors.js";
import { unsupported } from "./lacking.js";
import process from "./process.js";
import { sys } from "./sys.js";

const [CREATE, EXCLUSIVE, TRUNCATE] = [1, 4, 8];
const ENOENT = 44;

/** @type {Record<string, number | undefined>} */
const standardStreams = { "/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2, "/dev/fd/0": 0, "/proc/self/fd/0": 0 };

/**
 * @param {unknown} file
 * @returns {string}
 */
export function nameOf(file) {
  if (typeof file === "string") return file;
  if (file instanceof Uint8Array) return sys.decode(file);
  throw wrongType("path", "of type string or an instance of Buffer or URL", file);
}

/**
 * Makes a system call on a path, and returns its result or its negated error number.
 * @template T
 * @param {string} name
 * @param {(absolute: string) => T} call
 */
export function onPath(name, call) {
  if (name === "" || name.includes("\0")) return -ENOENT;
  return call(name[0] === "/" ? name : `${process.cwd()}/${name}`);
}

/**
 * @param {unknown} file
 * @param {unknown} [flags]
 * @returns {number}
 */
export function openSync(file, flags) {
  const name = nameOf(file);
  const mode = flags ?? "r";
  if (typeof mode !== "string") unsupported("numeric flags of fs.open");
  const standard = standardStreams[name];
  if (typeof standard === "number") return standard;
  if (/^\/(dev|proc|sys|etc)\//.test(name) && name !== "/dev/null") sys.lacks(`the file ${name}`);
  /** @param {string} letter */
  const has = (letter) => mode.includes(letter);
  const creation = has("r") ? 0 : CREATE | (has("x") ? EXCLUSIVE : 0) | (has("w") ? TRUNCATE : 0);
  const fd = onPath(name, (absolute) =>
    sys.open(absolute, has("r") || has("+"), !has("r") || has("+"), creation, has("a")),
  );
  return checked(fd, "open", name);
}

/** @param {unknown} fd */
export function descriptor(fd) {
  if (typeof fd !== "number") throw wrongType("fd", "of type number", fd);
  return fd;
}

/** The standard streams stay open, since openSync hands them out as they are. @param {unknown} fd */
export function closeSync(fd) {
  if (descriptor(fd) > 2) checked(sys.close(descriptor(fd)), "close");
}

/**
 * @template T
 * @param {unknown} file a path or a descriptor
 * @param {unknown} flags
 * @param {(fd: number) => T} use
 */
export function withFile(file, flags, use) {
  if (typeof file === "number") return use(file);
  const fd = openSync(file, flags);
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}

/**
 * @param {unknown} fd
 * @param {ArrayBufferView} buffer
 * @param {any} [offset] or an object with all three
 * @param {number} [length]
 * @param {number | bigint | null} [position]
 */
export function readSync(fd, buffer, offset, length, position) {
  if (!ArrayBuffer.isView(buffer)) throw wrongType("buffer", "an instance of Buffer, TypedArray, or DataView", buffer);
  const range = typeof offset === "object" && length === undefined ? (offset ?? {}) : { offset, length, position };
  const start = range.offset ?? 0;
  const into = bytesOf(buffer).subarray(start, range.length == null ? undefined : start + range.length);
  return checked(sys.read(descriptor(fd), into, Number(range.position ?? -1)), "read");
}

/**
 * @param {unknown} data
 * @param {unknown} encoding
 * @param {string} name of the argument
 * @returns {Uint8Array}
 */
export function bytesToWrite(data, encoding, name) {
  if (typeof data === "string") return Buffer.from(data, encoding ?? undefined);
  if (ArrayBuffer.isView(data)) return bytesOf(data);
  throw wrongType(name, "of type string or an instance of Buffer, TypedArray, or DataView", data);
}

/**
 * Takes a position and an encoding after text; an offset, a length and a position after bytes.
 * @param {unknown} fd
 * @param {unknown} data
 * @param {any[]} rest
 */
export function writeSync(fd, data, ...rest) {
  if (typeof data === "string") {
    const content = isUtf8(rest[1]) ? data : bytesToWrite(data, rest[1], "buffer");
    return checked(sys.write(descriptor(fd), content, typeof rest[0] === "number" ? rest[0] : -1), "write");
  }
  const range =
    rest[0] && typeof rest[0] === "object" ? rest[0] : { offset: rest[0], length: rest[1], position: rest[2] };
  const start = range.offset ?? 0;
  const bytes = bytesToWrite(data, undefined, "buffer").subarray(
    start,
    range.length == null ? undefined : start + range.length,
  );
  return checked(sys.write(descriptor(fd), bytes, range.position ?? -1), "write");
}

/**
 * @param {unknown} fd
 * @param {number} [length]
 */
export function ftruncateSync(fd, length = 0) {
  checked(sys.truncate(descriptor(fd), length), "ftruncate");
}
