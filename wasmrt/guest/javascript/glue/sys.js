/**
 * The functions written in C. Those on files take absolute paths, and fail by returning a negated WASI error number.
 * @typedef {object} Sys
 * @property {string} workDir
 * @property {(bytes: Uint8Array) => string} decode
 * @property {(text: string) => ArrayBuffer} encode
 * @property {(a: unknown, b: unknown) => number | undefined} collate undefined if more than ASCII decides
 * @property {(target: object, above?: Function) => void} captureStackTrace
 * @property {(thrown: unknown) => string | undefined} thrownAt
 * @property {(error: Error) => string} framesOf the stack without its heading, while nothing has read it
 * @property {<E extends Error>(error: E) => E} markInexact reading the message then counts as a lack
 * @property {(value: unknown) => string | undefined} classOf
 * @property {(promise: Promise<unknown>) => [state: number, result: unknown]} promiseDetails
 * @property {(value: unknown) => [target: object, handler: object] | undefined} proxyDetails
 * @property {(iterator: object) => [entries: unknown[], arePairs: boolean]} iteratorDetails
 * @property {(array: object, onlyEnumerable: boolean) => PropertyKey[]} namedKeys
 * @property {(path: string, reads: boolean, writes: boolean, oflags: number, appends: boolean) => number} open
 * @property {(fd: number) => number} close
 * @property {(fd: number, into: Uint8Array, position: number) => number} read at the current place if position is -1
 * @property {(fd: number, asText: boolean) => string | ArrayBuffer | number} readAll
 * @property {(fd: number, data: string | Uint8Array, position: number) => number} write
 * @property {(file: number | string) => [type: number, size: number, inode: number, modified: number] | number} stat
 * @property {(fd: number) => string[] | number} list
 * @property {(fd: number, size: number) => number} truncate
 * @property {(path: string) => number} mkdir
 * @property {(path: string) => number} rmdir
 * @property {(path: string) => number} unlink
 * @property {(from: string, to: string) => number} rename
 * @property {() => string[]} environment
 * @property {() => number} now
 * @property {(milliseconds: number, forInput: boolean) => boolean} wait
 * @property {(fd: number, stream: object, write: Function, slow: Function) => (...values: unknown[]) => void} printer
 * @property {(indented: boolean) => void} setIndented
 * @property {() => boolean} onTerminal
 * @property {() => [heap: number, total: number]} memory
 * @property {(what: string) => void} lacks
 * @property {() => void} beginReport
 * @property {(code: number) => never} exit
 * @property {(hooks: Record<"main" | "resolve" | "load" | "rejection", Function>) => void} setHooks
 * @property {(name: string, code: string, indent: number) => any} evaluateScript
 * @property {(url: string, code: string) => void} checkModule
 * @property {(url: string) => [done: Promise<void>, namespace: object]} startModule
 * @property {(job: () => void) => void} enqueueJob
 * @property {() => void} runJobs
 */

/** @type {Sys} */
export const sys = Reflect.get(globalThis, "sys");
Reflect.deleteProperty(globalThis, "sys");

/** The states that promiseDetails reports. */
export const PENDING = 0;
export const REJECTED = 2;

// Packages look for these as they load.
Object.defineProperties(Error, {
  captureStackTrace: { value: sys.captureStackTrace, writable: true, configurable: true },
  stackTraceLimit: { value: 10, writable: true, enumerable: true, configurable: true },
});
Object.defineProperties(Symbol, {
  dispose: { value: Symbol.for("nodejs.dispose") },
  asyncDispose: { value: Symbol.for("nodejs.asyncDispose") },
});
