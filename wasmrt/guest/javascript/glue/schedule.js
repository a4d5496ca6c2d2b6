/**
 * @typedef {object} Entry
 * @property {number} due in whole milliseconds of the run
 * @property {number} order among entries that are due together
 * @property {(() => void) | null} fire null once cancelled
 */

/** @type {(a: Entry, b: Entry) => boolean} */
const precedes = (a, b) => a.due < b.due || (a.due === b.due && a.order < b.order);

/** A binary heap of timers. */
export class Schedule {
  /** @type {Entry[]} */
  #heap = [];
  added = 0;

  /**
   * @param {number} due
   * @param {() => void} fire
   * @returns {Entry}
   */
  add(due, fire) {
    const heap = this.#heap;
    const entry = { due, order: this.added++, fire };
    let at = heap.length;
    for (; at > 0 && precedes(entry, heap[(at - 1) >> 1]); at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = entry;
    return entry;
  }

  /** @returns {Entry | undefined} the earliest entry that is not cancelled */
  first() {
    while (this.#heap[0]?.fire === null) this.#removeFirst();
    return this.#heap[0];
  }

  #removeFirst() {
    const heap = this.#heap;
    const last = /** @type {Entry} */ (heap.pop());
    if (heap.length === 0) return;
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
      if (precedes(last, heap[child])) break;
      heap[at] = heap[child];
    }
    heap[at] = last;
  }
}
