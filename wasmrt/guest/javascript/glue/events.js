import EventEmitter from "events";
import { codedError } from "./errors.js";
import { inspect } from "./inspect.js";
import { lacking, refuseOptions } from "./lacking.js";

/** How many events may wait for a slow consumer before their source is paused. */
const BACKLOG = 1024;

/**
 * Iterates over the first arguments, or all, of an emitter's events.
 * @param {any} emitter
 * @param {string | symbol} event
 * @param {string[]} endings events that end the iteration
 * @param {boolean} firstOnly
 * @returns {AsyncIterableIterator<unknown>}
 */
export function iterateEvents(emitter, event, endings, firstOnly) {
  /** @type {unknown[]} */
  let values = [];
  let taken = 0;
  /** @type {{resolve: (result: IteratorResult<unknown>) => void, reject: (error: unknown) => void}[]} */
  const waiting = [];
  /** @type {unknown} */
  let failure;
  let finished = false;
  let paused = false;

  /** @param {unknown} value */
  function onValue(value) {
    if (waiting.length > 0) waiting.shift()?.resolve({ value, done: false });
    else if (values.push(value) === BACKLOG && firstOnly) {
      paused = true;
      emitter.pause();
    }
  }
  /** @type {(...args: unknown[]) => void} */
  const onEvent = firstOnly ? onValue : (...args) => onValue(args);

  /** @param {unknown} error */
  function onError(error) {
    if (waiting.length > 0) waiting.shift()?.reject(error);
    else failure = error;
    finish();
  }

  function finish() {
    finished = true;
    emitter.off(event, onEvent).off("error", onError);
    for (const ending of endings) emitter.off(ending, finish);
    for (const { resolve } of waiting.splice(0)) resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: /** @type {const} */ (true) });
  }

  emitter.on(event, onEvent);
  if (event !== "error") emitter.on("error", onError);
  for (const ending of endings) emitter.on(ending, finish);

  return {
    next() {
      if (taken < values.length) {
        const value = values[taken++];
        if (taken === values.length) {
          values = [];
          taken = 0;
          if (paused && !finished) emitter.resume();
          paused = false;
        }
        return Promise.resolve({ value, done: false });
      }
      if (failure) {
        const error = failure;
        failure = undefined;
        return Promise.reject(error);
      }
      return finished ? finish() : new Promise((resolve, reject) => waiting.push({ resolve, reject }));
    },
    return: finish,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

const { emit } = EventEmitter.prototype;

/**
 * The package's own is slow, and words an unheard "error" event differently.
 * @type {(this: any, event: string | symbol, ...args: unknown[]) => boolean}
 */
EventEmitter.prototype.emit = function (event, ...args) {
  const listeners = this._events?.[event];
  if (typeof listeners === "function") {
    Reflect.apply(listeners, this, args);
    return true;
  }
  if (listeners !== undefined) return emit.call(this, event, ...args);
  if (event !== "error") return false;
  if (args[0] instanceof Error) throw args[0];
  const error = codedError(Error, "ERR_UNHANDLED_ERROR", `Unhandled error. (${inspect(args[0])})`);
  throw Object.assign(error, { context: args[0] });
};

Object.assign(EventEmitter, {
  captureRejectionSymbol: Symbol.for("nodejs.rejection"),
  /** @type {(emitter: any, event: string | symbol, options?: {close?: string[]}) => AsyncIterable<unknown>} */
  on(emitter, event, options) {
    refuseOptions("events.on", options, ["signal", "highWaterMark"]);
    return iterateEvents(emitter, event, options?.close ?? [], false);
  },
  /** @type {(emitter: any, event: string | symbol) => Function[]} */
  getEventListeners: (emitter, event) => emitter.listeners(event),
});
lacking(
  EventEmitter,
  "events.",
  "captureRejections errorMonitor EventEmitterAsyncResource getMaxListeners setMaxListeners",
);

export { EventEmitter };
