// The event loop, with libuv's phases: timers, input and output, immediates.
import { Schedule } from "./schedule.js";
import { sys } from "./sys.js";
import { turn } from "./ticks.js";

export const loop = {
  timers: new Schedule(),
  /** Timers and immediates that keep the program running. */
  references: 0,
  /** @type {(() => void)[]} */
  immediates: [],
  /** File operations, which are done in the next poll phase. @type {(() => void)[]} */
  operations: [],
  /** Set while stdin is wanted. @type {(() => void) | null} */
  onInput: null,
};

export function isAlive() {
  return loop.references > 0 || loop.operations.length > 0 || loop.onInput !== null;
}

/** A timer that one of these sets waits for the next round. @param {number} now */
function runTimers(now) {
  const { timers } = loop;
  const { added } = timers;
  for (let entry = timers.first(); entry?.fire && entry.due <= now && entry.order < added; entry = timers.first()) {
    const { fire } = entry;
    entry.fire = null;
    turn(fire);
  }
}

/** @param {"operations" | "immediates"} queue */
function runQueue(queue) {
  const batch = loop[queue];
  if (batch.length === 0) return;
  loop[queue] = [];
  for (let i = 0; i < batch.length; i++) turn(batch[i]);
}

function poll() {
  const busy = loop.operations.length > 0 || loop.immediates.length > 0;
  const timer = loop.timers.first();
  const delay = busy ? 0 : timer ? timer.due - Math.trunc(sys.now()) : Infinity;
  const { onInput } = loop;
  if ((onInput || delay > 0) && sys.wait(delay, onInput !== null) && onInput) turn(onInput);
  runQueue("operations");
}

export function runLoop() {
  // Node takes over a millisecond to reach its loop, and programs rely on setTimeout(f, 0) being due by then.
  for (let headStart = 1; isAlive(); headStart = 0) {
    if (loop.timers.first()) runTimers(sys.now() + headStart);
    if (!isAlive()) return;
    poll();
    runQueue("immediates");
  }
}
