import { checkFunction } from "./errors.js";
import { partial, refuseOptions } from "./lacking.js";
import { loop } from "./loop.js";
import { sys } from "./sys.js";
import { promisify } from "./util.js";

const MAX_DELAY = 2 ** 31 - 1;

/** Timeouts whose number a program has asked for. @type {Map<number, Timeout>} */
const numbered = new Map();

/** Something that keeps the program running while it is both active and referenced. */
class Handle {
  #active = false;
  #referenced = true;

  /**
   * @param {boolean} active
   * @param {boolean} referenced
   */
  _update(active, referenced = this.#referenced) {
    loop.references += Number(active && referenced) - Number(this.#active && this.#referenced);
    this.#active = active;
    this.#referenced = referenced;
    return this;
  }

  get _destroyed() {
    return !this.#active;
  }

  ref() {
    return this._update(this.#active, true);
  }

  unref() {
    return this._update(this.#active, false);
  }

  hasRef() {
    return this.#referenced;
  }
}

class Timeout extends Handle {
  /** @type {import("./schedule.js").Entry | undefined} */
  #entry;
  #number = 0;
  #closed = false;
  #delay;
  #fire;

  /**
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[]} args
   * @param {boolean} repeats
   */
  constructor(callback, delay, args, repeats) {
    super();
    checkFunction(callback);
    const wanted = Number(delay);
    this.#delay = wanted >= 1 && wanted <= MAX_DELAY ? Math.trunc(wanted) : 1;
    this.#fire = () => {
      const start = sys.now();
      this._update(false);
      try {
        callback.apply(this, args);
      } finally {
        if (repeats) this.#arm(start);
      }
    };
    this.refresh();
  }

  /** @param {number} start */
  #arm(start) {
    if (this.#closed) return this;
    if (this.#entry) this.#entry.fire = null;
    this.#entry = loop.timers.add(Math.trunc(start) + this.#delay, this.#fire);
    return this._update(true);
  }

  refresh() {
    return this.#arm(sys.now());
  }

  close() {
    this.#closed = true;
    if (this.#entry) this.#entry.fire = null;
    return this._update(false);
  }

  [Symbol.toPrimitive]() {
    this.#number ||= numbered.size + 1;
    numbered.set(this.#number, this);
    return this.#number;
  }
}

class Immediate extends Handle {
  /**
   * @param {Function} callback
   * @param {unknown[]} args
   */
  constructor(callback, args) {
    super();
    checkFunction(callback);
    this._update(true);
    loop.immediates.push(() => {
      if (!this._destroyed) callback.apply(this._update(false), args);
    });
  }
}

/** @param {unknown} timer */
function clearTimeout(timer) {
  (timer instanceof Timeout ? timer : numbered.get(Number(timer)))?.close();
}

export const timerFunctions = {
  /** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
  setTimeout: (callback, delay, ...args) => new Timeout(callback, delay, args, false),
  /** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
  setInterval: (callback, delay, ...args) => new Timeout(callback, delay, args, true),
  /** @type {(callback: Function, ...args: unknown[]) => Immediate} */
  setImmediate: (callback, ...args) => new Immediate(callback, args),
  clearTimeout,
  clearInterval: clearTimeout,
  /** @param {unknown} immediate */
  clearImmediate(immediate) {
    if (immediate instanceof Immediate) immediate._update(false);
  },
};

export const timerPromises = partial("timers/promises", {
  /** @type {(delay?: number, value?: unknown, options?: Record<string, unknown>) => Promise<unknown>} */
  setTimeout(delay, value, options) {
    refuseOptions("setTimeout", options, ["signal"]);
    return new Promise((resolve) => new Timeout(resolve, delay, [value], false)._update(true, options?.ref !== false));
  },
  /** @param {unknown} value */
  setImmediate: (value) => new Promise((resolve) => new Immediate(resolve, [value])),
  /** @type {(delay?: number, value?: unknown) => AsyncGenerator<unknown>} */
  async *setInterval(delay, value) {
    for (;;) yield await timerPromises.setTimeout(delay, value);
  },
});

Object.defineProperty(timerFunctions.setTimeout, promisify.custom, { value: timerPromises.setTimeout });
Object.defineProperty(timerFunctions.setImmediate, promisify.custom, { value: timerPromises.setImmediate });

export const timers = partial("timers", { ...timerFunctions, promises: timerPromises });
