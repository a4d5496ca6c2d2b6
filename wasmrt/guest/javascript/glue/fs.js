// The fs module. Its callback and promise forms are made from the synchronous ones.
import { checkFunction } from "./errors.js";
import { closeSync, ftruncateSync, openSync, readSync, writeSync } from "./fs-descriptors.js";
import { Dirent, existsSync, files, Stats } from "./fs-files.js";
import { createReadStream, createWriteStream, later } from "./fs-streams.js";
import { partial } from "./lacking.js";
import { readline } from "./readline.js";

/** @typedef {(...args: any[]) => any} Operation */

const constants = partial("fs.constants", { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, COPYFILE_EXCL: 1 });
/** @type {Record<string, Operation>} */
const synchronous = { ...files, openSync, closeSync, ftruncateSync, readSync, writeSync };

/** @type {(operation: Operation) => Operation} */
const withPromise =
  (operation) =>
  (...args) =>
    new Promise((resolve, reject) =>
      later(
        () => operation(...args),
        (error, value) => (error ? reject(error) : resolve(value)),
      ),
    );

/** @type {(operation: Operation) => Operation} */
const withCallback =
  (operation) =>
  (...args) => {
    const callback = operation === closeSync && args.length === 1 ? () => {} : args.pop();
    checkFunction(callback, "cb");
    // read and write hand the buffer back.
    const handsBack = operation === readSync || operation === writeSync;
    later(() => operation(...args), handsBack ? (error, count) => callback(error, count, args[1]) : callback);
  };

/** @param {number} fd */
function fileHandle(fd) {
  /** @param {Operation} operation */
  const method = (operation) => withPromise((...args) => operation(fd, ...args));
  return partial("FileHandle", {
    fd,
    close: method(closeSync),
    readFile: method(files.readFileSync),
    writeFile: method(files.writeFileSync),
    appendFile: method(files.writeFileSync),
    stat: method(files.fstatSync),
    truncate: method(ftruncateSync),
    read: method((_, buffer, ...rest) => ({ bytesRead: readSync(fd, buffer, ...rest), buffer })),
    write: method((_, buffer, ...rest) => ({ bytesWritten: writeSync(fd, buffer, ...rest), buffer })),
    /** @param {object} [options] */
    readLines: (options) => readline.createInterface({ input: createReadStream(null, { ...options, fd }) }),
  });
}

/** @type {Record<string, unknown>} */
export const fsPromises = { constants, open: withPromise((file, flags) => fileHandle(openSync(file, flags))) };
/** @type {Record<string, unknown>} */
export const fs = { ...synchronous, existsSync, createReadStream, createWriteStream, Stats, Dirent, constants };

for (const [name, operation] of Object.entries(synchronous)) {
  const bare = name.replace(/Sync$/, "");
  fs[bare] = withCallback(operation);
  if (name in files && bare !== "fstat") fsPromises[bare] = withPromise(operation);
}
fs.promises = partial("fs.promises", fsPromises);
partial("fs", fs);
