import { Buffer } from "./buffer.js";
import { closeSync, openSync, readSync } from "./fs-descriptors.js";
import { files, optionsOf } from "./fs-files.js";
import { refuseOptions } from "./lacking.js";
import { loop } from "./loop.js";
import { Readable, Writable } from "./stream.js";

/** @typedef {(error?: unknown, value?: any) => void} Callback */

/**
 * Does a file operation in the loop's next poll phase.
 * @param {() => unknown} operation
 * @param {Callback} callback
 */
export function later(operation, callback) {
  loop.operations.push(() => {
    let value;
    try {
      value = operation();
    } catch (error) {
      return callback(error);
    }
    return value === undefined ? callback(null) : callback(null, value);
  });
}

/**
 * The options that open a stream's file first and close it last.
 * @param {unknown} file
 * @param {import("./fs-files.js").Options} options
 */
function fileLifetime(file, { fd, flags, autoClose }) {
  return {
    autoDestroy: autoClose ?? true,
    /** @type {(this: any, done: Callback) => void} */
    construct(done) {
      later(
        () => fd ?? openSync(file, flags),
        (error, opened) => {
          this.fd = opened;
          done(error);
          if (!error && fd === undefined) for (const event of ["open", "ready"]) this.emit(event, opened);
        },
      );
    },
    /** @type {(this: any, error: unknown, done: Callback) => void} */
    destroy(error, done) {
      later(
        () => this.fd === undefined || closeSync(this.fd),
        (failure) => done(failure ?? error),
      );
    },
  };
}

/** @type {(file: unknown, options?: string | import("./fs-files.js").Options) => object} */
export function createReadStream(file, options) {
  const { encoding, highWaterMark = 64 * 1024, start, end = Infinity } = optionsOf(options);
  const stream = new Readable({
    ...fileLifetime(file, optionsOf(options)),
    encoding,
    highWaterMark,
    /** @param {number} size */
    read(size) {
      const position = (start ?? 0) + stream.bytesRead;
      const chunk = Buffer.alloc(Math.max(0, Math.min(size, end + 1 - position)));
      later(
        () => readSync(stream.fd, chunk, 0, chunk.length, start === undefined ? null : position),
        (error, count) => {
          if (error) return stream.destroy(error);
          stream.bytesRead += count;
          return stream.push(count > 0 ? chunk.subarray(0, count) : null);
        },
      );
    },
  });
  return Object.assign(stream, { path: file, bytesRead: 0, close: () => stream.destroy() });
}

/** @type {(file: unknown, options?: string | import("./fs-files.js").Options) => object} */
export function createWriteStream(file, options) {
  refuseOptions("fs.createWriteStream", optionsOf(options), ["start"]);
  const stream = new Writable({
    ...fileLifetime(file, { flags: "w", ...optionsOf(options) }),
    defaultEncoding: optionsOf(options).encoding,
    /** @type {(writes: {chunk: Uint8Array}[], done: Callback) => void} */
    writev(writes, done) {
      const bytes = Buffer.concat(writes.map(({ chunk }) => chunk));
      later(() => {
        files.writeFileSync(stream.fd, bytes);
        stream.bytesWritten += bytes.length;
      }, done);
    },
  });
  /** @param {Callback} [done] */
  const close = (done) => (done ? stream.once("close", done) : stream).end();
  return Object.assign(stream, { path: file, bytesWritten: 0, close });
}
