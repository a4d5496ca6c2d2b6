// What Node's util.inspect takes from V8. bundle.js puts it in place of the package's guesses.
import { PENDING, REJECTED, sys } from "./sys.js";
import { types } from "./types.js";

const ONLY_ENUMERABLE = 2;

const binding = {
  constants: { kPending: PENDING, kRejected: REJECTED, ALL_PROPERTIES: 0, ONLY_ENUMERABLE },
  getPromiseDetails: sys.promiseDetails,
  /** @type {(array: object, filter: number) => PropertyKey[]} */
  getOwnNonIndexProperties: (array, filter) => sys.namedKeys(array, filter === ONLY_ENUMERABLE),
  /** @type {(value: object, withHandler?: boolean) => unknown} */
  getProxyDetails: (value, withHandler = true) =>
    withHandler ? sys.proxyDetails(value) : sys.proxyDetails(value)?.[0],
  /** Weak collections are asked for without a second argument. @type {(value: object, isIterator?: boolean) => unknown} */
  previewEntries: (value, isIterator) => (isIterator ? sys.iteratorDetails(value) : []),
  getConstructorName: sys.classOf,
};

/** By the package's own module numbers. */
export const modules = { 567: { exports: types }, 763: { exports: binding } };
