import { sys } from "./sys.js";

const { classOf } = sys;
const typedArrays = "Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64 BigInt64 BigUint64"
  .split(" ")
  .map((element) => `${element}Array`);
const boxes = ["Number", "String", "Boolean", "BigInt", "Symbol"];
const namedAsTheirClass = "ArrayBuffer SharedArrayBuffer DataView Date Map Set WeakMap WeakSet Promise Proxy RegExp";

/**
 * @param {(string | undefined)[]} classes
 * @returns {(value: unknown) => boolean}
 */
function isOneOf(...classes) {
  return (value) => classes.includes(classOf(value));
}

/** util.types. @type {Record<string, (value: unknown) => boolean>} */
export const types = {
  isAnyArrayBuffer: isOneOf("ArrayBuffer", "SharedArrayBuffer"),
  isArgumentsObject: isOneOf("Arguments"),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: isOneOf("AsyncFunction", "AsyncGeneratorFunction"),
  isBoxedPrimitive: isOneOf(...boxes),
  isExternal: () => false,
  isGeneratorFunction: isOneOf("GeneratorFunction", "AsyncGeneratorFunction"),
  isGeneratorObject: isOneOf("Generator", "AsyncGenerator"),
  isMapIterator: isOneOf("Map Iterator"),
  isModuleNamespaceObject: isOneOf("Module"),
  isNativeError: isOneOf("Error"),
  isSetIterator: isOneOf("Set Iterator"),
  isTypedArray: isOneOf(...typedArrays),
};
for (const name of [...namedAsTheirClass.split(" "), ...typedArrays]) types[`is${name}`] = isOneOf(name);
for (const name of boxes) types[`is${name}Object`] = isOneOf(name);
