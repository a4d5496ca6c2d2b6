import { domException } from "./buffer.js";
import { refuseOptions } from "./lacking.js";
import { sys } from "./sys.js";

/** @type {Record<string, ErrorConstructor>} */
const errorKinds = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

/** @param {unknown} value */
function uncloneable(value) {
  const name = typeof value === "object" ? `#<${sys.classOf(value)}>` : String(value);
  return domException("DataCloneError", `${name} could not be cloned.`);
}

/**
 * A copy without the members, which may lead back to it.
 * @param {any} value
 * @param {string} kind
 * @param {(value: unknown) => any} clone
 */
function shell(value, kind, clone) {
  switch (kind) {
    case "Object":
    case "Arguments":
      return {};
    case "Array":
      return new Array(value.length);
    case "Map":
      return new Map();
    case "Set":
      return new Set();
    case "Date":
      return new Date(value.getTime());
    case "RegExp":
      return new RegExp(value.source, value.flags);
    case "ArrayBuffer":
      return value.slice(0);
    case "Boolean":
    case "Number":
    case "String":
    case "BigInt":
      return Object(value.valueOf());
    case "Error": {
      const error = new (errorKinds[value.name] ?? Error)(value.message, "cause" in value ? { cause: null } : {});
      error.stack = value.stack;
      return error;
    }
  }
  if (!ArrayBuffer.isView(value)) throw uncloneable(value);
  const length = kind === "DataView" ? value.byteLength : Reflect.get(value, "length");
  return new (Reflect.get(globalThis, kind))(clone(value.buffer), value.byteOffset, length);
}

/**
 * @param {unknown} root
 * @param {Record<string, unknown>} [options]
 */
export function structuredClone(root, options) {
  refuseOptions("structuredClone", options, ["transfer"]);
  const copies = new Map();

  /** @type {(value: any) => any} */
  function clone(value) {
    const kind = sys.classOf(value);
    if (typeof value === "symbol") throw uncloneable(value);
    if (kind === undefined) return value;
    if (copies.has(value)) return copies.get(value);
    const copy = shell(value, kind, clone);
    copies.set(value, copy);
    if (kind === "Map") for (const [key, item] of value) copy.set(clone(key), clone(item));
    else if (kind === "Set") for (const item of value) copy.add(clone(item));
    else if (kind === "Error" && "cause" in value) copy.cause = clone(value.cause);
    else if (kind === "Object" || kind === "Array" || kind === "Arguments") {
      for (const key of Object.keys(value)) {
        const item = clone(value[key]);
        if (key !== "__proto__") copy[key] = item;
        else Object.defineProperty(copy, key, { value: item, writable: true, enumerable: true, configurable: true });
      }
    }
    return copy;
  }

  return clone(root);
}
