// Nothing that Node has may be silently missing: asking for it tells the host, which can turn to the real Node.
import { sys } from "./sys.js";

/** Names that programs and tools only probe for. */
const probes = new Set(["then", "toJSON", "default", "__esModule", "inspect", "href", "nodeType", "length"]);

/**
 * Reports the lack and stops the caller.
 * @param {string} what
 * @returns {never}
 */
export function unsupported(what) {
  sys.lacks(what);
  throw new Error(`${what} is not available in the WebAssembly engine`);
}

/**
 * Makes reading any of the names a lack. A program may still assign its own.
 * @param {object} target
 * @param {string} prefix
 * @param {string} names separated by spaces
 */
export function lacking(target, prefix, names) {
  for (const name of names.split(/\s+/)) {
    if (name in target) continue;
    Object.defineProperty(target, name, {
      configurable: true,
      get: () => sys.lacks(prefix + name),
      set(value) {
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }
}

/**
 * Makes reading any property that the object does not have a lack.
 * @template {object} T
 * @param {string} name
 * @param {T} object
 * @returns {T}
 */
export function partial(name, object) {
  const rest = new Proxy(Object.create(Object.getPrototypeOf(object)), {
    get(inherited, key, receiver) {
      if (typeof key === "string" && !(key in inherited) && !probes.has(key)) sys.lacks(`${name}.${key}`);
      return Reflect.get(inherited, key, receiver);
    },
  });
  return Object.setPrototypeOf(object, rest);
}

/**
 * Refuses options that Node would act on and the caller cannot.
 * @param {string} caller
 * @param {Record<string, unknown> | undefined} options
 * @param {string[]} names
 */
export function refuseOptions(caller, options, names) {
  for (const name of names) {
    if (options?.[name]) unsupported(`the ${name} option of ${caller}`);
  }
}
