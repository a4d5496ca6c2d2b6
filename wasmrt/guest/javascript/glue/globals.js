import { atob, Buffer, btoa } from "./buffer.js";
import { performance } from "./builtins.js";
import { structuredClone } from "./clone.js";
import { console } from "./console.js";
import { TextDecoder, TextEncoder } from "./encoding.js";
import { lacking } from "./lacking.js";
import process from "./process.js";
import { stderr, stdin, stdout } from "./stdio.js";
import { sys } from "./sys.js";
import { queueMicrotask } from "./ticks.js";
import { timerFunctions } from "./timers.js";
import "./locale.js";

Object.assign(process, { stdin, stdout, stderr, openStdin: () => stdin.resume() });
Object.assign(globalThis, {
  global: globalThis,
  ...timerFunctions,
  queueMicrotask,
  structuredClone,
  atob,
  btoa,
  performance,
});
for (const [name, value] of Object.entries({ console, process, Buffer, TextEncoder, TextDecoder })) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}
Object.defineProperty(globalThis, Symbol.toStringTag, { value: "global", configurable: true });
Reflect.deleteProperty(globalThis, "InternalError");

lacking(
  globalThis,
  "",
  `AbortController AbortSignal Atomics Blob BroadcastChannel ByteLengthQueuingStrategy CompressionStream
  CountQueuingStrategy Crypto CryptoKey CustomEvent DecompressionStream DOMException Event EventTarget File Float16Array
  FormData Headers Intl Iterator MessageChannel MessageEvent MessagePort Performance PerformanceObserver ReadableStream
  Request Response SubtleCrypto TextDecoderStream TextEncoderStream TransformStream URL URLSearchParams WebAssembly
  WebSocket WritableStream crypto fetch navigator`,
);

// Parts of the language that V8 has, in Node 20 or later, and this QuickJS does not.
const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
lacking(
  iteratorPrototype,
  "Iterator.prototype.",
  "drop every filter find flatMap forEach map reduce some take toArray",
);
lacking(
  Set.prototype,
  "Set.prototype.",
  "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union",
);
lacking(ArrayBuffer.prototype, "ArrayBuffer.prototype.", "maxByteLength resizable resize transfer");
Object.defineProperty(Error, "prepareStackTrace", {
  configurable: true,
  set: () => sys.lacks("Error.prepareStackTrace"),
});
for (const name of ["caller", "arguments"]) {
  const refuseIfStrict = Object.getOwnPropertyDescriptor(Function.prototype, name)?.get;
  Object.defineProperty(Function.prototype, name, {
    get() {
      refuseIfStrict?.call(this);
      sys.lacks(`a function's ${name}`);
    },
  });
}
lacking(Array, "Array.", "fromAsync");
lacking(Promise, "Promise.", "try");
lacking(RegExp, "RegExp.", "escape input lastMatch leftContext rightContext $1 $2 $3 $4 $5 $6 $7 $8 $9 $&");
