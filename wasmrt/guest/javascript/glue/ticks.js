// What runs between two callbacks of the event loop: process.nextTick, microtasks and the check for lost rejections.
import { checkFunction } from "./errors.js";
import { sys } from "./sys.js";

/** @type {[callback: Function, args: unknown[]][]} */
let ticks = [];
/** @type {Map<Promise<unknown>, unknown>} */
const rejections = new Map();

/** Where failures go; main.js sets both. */
export const failures = {
  /** @type {(error: unknown) => void} */
  uncaught: () => {},
  /** @type {(reason: unknown, promise: Promise<unknown>) => void} */
  unhandled: () => {},
};

/**
 * @param {Function} callback
 * @param {unknown[]} args
 */
export function nextTick(callback, ...args) {
  checkFunction(callback);
  ticks.push([callback, args]);
}

/** @param {() => void} callback */
export function queueMicrotask(callback) {
  checkFunction(callback);
  sys.enqueueJob(() => guarded(callback));
}

/**
 * @param {Promise<unknown>} promise
 * @param {unknown} reason
 * @param {boolean} handled
 */
export function trackRejection(promise, reason, handled) {
  if (handled) rejections.delete(promise);
  else rejections.set(promise, reason);
}

/**
 * @param {Function} callback
 * @param {unknown} [self]
 * @param {unknown[]} [args]
 */
export function guarded(callback, self, args = []) {
  try {
    Reflect.apply(callback, self, args);
  } catch (error) {
    failures.uncaught(error);
  }
}

/**
 * Runs one callback of the event loop, and all that it queued.
 * @param {Function} callback
 * @param {unknown} [self]
 * @param {unknown[]} [args]
 */
export function turn(callback, self, args) {
  guarded(callback, self, args);
  for (;;) {
    while (ticks.length > 0) {
      const batch = ticks;
      ticks = [];
      for (let i = 0; i < batch.length; i++) guarded(batch[i][0], undefined, batch[i][1]);
    }
    guarded(sys.runJobs);
    if (ticks.length > 0) continue;
    if (rejections.size === 0) return;
    const lost = [...rejections];
    rejections.clear();
    for (const [promise, reason] of lost) guarded(failures.unhandled, undefined, [reason, promise]);
  }
}
