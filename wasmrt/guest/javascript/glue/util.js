import { isDeepStrictEqual } from "assert/build/internal/util/comparisons.js";
import { TextDecoder, TextEncoder } from "./encoding.js";
import { checkFunction } from "./errors.js";
import { format, formatWithOptions, inspect, stripVTControlCharacters, types } from "./inspect.js";
import { partial } from "./lacking.js";
import { nextTick } from "./ticks.js";

/** @param {any} original a function whose last argument is a callback */
export function promisify(original) {
  checkFunction(original, "original");
  if (original[promisify.custom]) return original[promisify.custom];
  /** @type {(this: unknown, ...args: unknown[]) => Promise<unknown>} */
  function promised(...args) {
    return new Promise((resolve, reject) => {
      /** @type {(error: unknown, value: unknown) => void} */
      const settle = (error, value) => (error ? reject(error) : resolve(value));
      original.call(this, ...args, settle);
    });
  }
  return Object.defineProperty(promised, "name", { value: original.name });
}
promisify.custom = Symbol.for("nodejs.util.promisify.custom");

/**
 * @param {(...args: unknown[]) => Promise<unknown>} original
 * @returns {(this: unknown, ...args: any[]) => void}
 */
function callbackify(original) {
  checkFunction(original, "original");
  return function (...args) {
    const callback = args.pop();
    original.apply(this, args).then(
      (value) => nextTick(callback, null, value),
      (reason) => nextTick(callback, reason),
    );
  };
}

/**
 * @param {Function} child
 * @param {Function} parent
 */
function inherits(child, parent) {
  Object.defineProperty(child, "super_", { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

export const util = partial("util", {
  callbackify,
  format,
  formatWithOptions,
  inherits,
  inspect,
  isArray: Array.isArray,
  isDeepStrictEqual,
  promisify,
  stripVTControlCharacters,
  TextDecoder,
  TextEncoder,
  types: partial("util.types", { ...types }),
});
