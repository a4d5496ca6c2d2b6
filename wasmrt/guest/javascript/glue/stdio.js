import { wrap } from "./buffer.js";
import { checked } from "./errors.js";
import { lacking } from "./lacking.js";
import { loop } from "./loop.js";
import { Readable, Writable } from "./stream.js";
import { sys } from "./sys.js";
import { nextTick } from "./ticks.js";

const scratch = new Uint8Array(64 * 1024);

function deliver() {
  loop.onInput = null;
  const count = checked(sys.read(0, scratch, -1), "read");
  stdin.push(count > 0 ? wrap(scratch.buffer.slice(0, count)) : null);
}

/** @type {any} */
export const stdin = new Readable({
  highWaterMark: scratch.length,
  read() {
    loop.onInput = deliver;
    stopWaitingIfPaused();
  },
  /** @type {(error: unknown, done: Function) => void} */
  destroy(error, done) {
    loop.onInput = null;
    done(error);
  },
});
stdin.fd = 0;
lacking(stdin, "process.stdin.", "ref unref");

/** A paused stdin does not keep the program waiting for input, though the stream would like to read ahead. */
function stopWaitingIfPaused() {
  if (stdin.readableFlowing !== false || stdin.listenerCount("readable") > 0 || loop.onInput === null) return;
  loop.onInput = null;
  stdin._readableState.reading = false;
}

stdin.on("pause", () => nextTick(stopWaitingIfPaused));

/**
 * Text goes straight to the buffer in C, past the stream's bookkeeping.
 * @this {any}
 * @param {unknown} chunk
 * @param {unknown} [encoding]
 * @param {unknown} [callback]
 */
function write(chunk, encoding, callback) {
  const state = this._writableState;
  if (typeof chunk !== "string" || encoding !== undefined || callback !== undefined || state.corked || state.ending) {
    return Writable.prototype.write.call(this, chunk, encoding, callback);
  }
  sys.write(this.fd, chunk, -1);
  return true;
}

/** @param {number} fd */
function output(fd) {
  /** @type {any} */
  const stream = new Writable({
    /** @type {(chunk: Uint8Array, encoding: string, done: Function) => void} */
    write(chunk, _encoding, done) {
      sys.write(fd, chunk, -1);
      done();
    },
  });
  return Object.assign(stream, { fd, write, _isStdio: true });
}

export const stdout = output(1);
export const stderr = output(2);
