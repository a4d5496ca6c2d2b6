// The buffer package, with UTF-8 done in C and base64url added.
import { Buffer, INSPECT_MAX_BYTES, kMaxLength } from "buffer";
import { wrongType } from "./errors.js";
import { partial } from "./lacking.js";
import { sys } from "./sys.js";

const { from, byteLength, isEncoding } = Buffer;
const { toString: decodeOther } = Buffer.prototype;
const { subarray } = Uint8Array.prototype;

/** @param {unknown} encoding */
export function isUtf8(encoding) {
  return encoding === "utf8" || encoding === undefined || encoding === "utf-8" || /^utf-?8$/i.test(String(encoding));
}

/** @param {unknown} memory */
export function wrap(memory) {
  return Object.setPrototypeOf(new Uint8Array(/** @type {ArrayBuffer} */ (memory)), Buffer.prototype);
}

/** @param {ArrayBufferView} view */
export function bytesOf(view) {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

Object.assign(Buffer, {
  /** @type {(value: unknown, encoding?: unknown, length?: number) => Uint8Array} */
  from(value, encoding, length) {
    if (typeof value === "string" && isUtf8(encoding)) return wrap(sys.encode(value));
    if (typeof value !== "string" && Object(value) !== value) {
      const expected = "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
      throw sys.markInexact(wrongType("first", expected, value));
    }
    return from(value, encoding === "base64url" ? "base64" : encoding, length);
  },
  /** @type {(value: unknown, encoding?: string) => number} */
  byteLength: (value, encoding) =>
    typeof value === "string" && isUtf8(encoding) ? sys.encode(value).byteLength : byteLength(value, encoding),
  /** @param {unknown} encoding */
  isEncoding: (encoding) => encoding === "base64url" || isEncoding(encoding),
});

/** @type {(this: Uint8Array, encoding?: string, start?: number, end?: number) => string} */
Buffer.prototype.toString = function (encoding, start = 0, end = Infinity) {
  if (isUtf8(encoding)) {
    const whole = start === 0 && end === Infinity;
    return sys.decode(whole ? this : subarray.call(bytesOf(this), Math.max(start, 0), Math.max(end, 0)));
  }
  if (encoding !== "base64url") return decodeOther.call(this, encoding, start, end);
  return decodeOther.call(this, "base64", start, end).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
};
Buffer.prototype.toLocaleString = Buffer.prototype.toString;

/** @type {(this: any) => string} */
Buffer.prototype[Symbol.for("nodejs.util.inspect.custom")] = function () {
  const shown = this.toString("hex", 0, INSPECT_MAX_BYTES).replace(/..(?!$)/g, "$& ");
  const more = this.length - INSPECT_MAX_BYTES;
  return `<Buffer ${shown}${more > 0 ? ` ... ${more} more byte${more > 1 ? "s" : ""}` : ""}>`;
};

/** @param {unknown} text */
export function btoa(text) {
  if (/[^\0-\xff]/.test(String(text))) throw domException("InvalidCharacterError", "Invalid character");
  return Buffer.from(String(text), "latin1").toString("base64");
}

/** @param {unknown} text */
export function atob(text) {
  if (/[^A-Za-z0-9+/=\t\n\f\r ]/.test(String(text))) throw domException("InvalidCharacterError", "Invalid character");
  return Buffer.from(String(text), "base64").toString("latin1");
}

/**
 * @param {string} name
 * @param {string} message
 */
export function domException(name, message) {
  return Object.defineProperty(new Error(message), "name", { value: name, writable: true, configurable: true });
}

export { Buffer };
export const buffer = partial("buffer", { Buffer, atob, btoa, INSPECT_MAX_BYTES, kMaxLength });
