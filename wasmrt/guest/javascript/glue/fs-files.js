// The synchronous file functions that work on whole files and on folders.
import { isUtf8, wrap } from "./buffer.js";
import { checked, codedError } from "./errors.js";
import { bytesToWrite, descriptor, ftruncateSync, nameOf, onPath, withFile } from "./fs-descriptors.js";
import { lacking, refuseOptions } from "./lacking.js";
import { path } from "./path.js";
import { DIRECTORY } from "./process.js";
import { sys } from "./sys.js";

const [CHARACTER_DEVICE, REGULAR_FILE] = [2, 4];
const [EEXIST, ENOTDIR] = [20, 54];

/** @typedef {Record<string, any>} Options */

/** @type {(options: string | Options | null | undefined) => Options} */
export const optionsOf = (options) => (typeof options === "string" ? { encoding: options } : (options ?? {}));

class Entry {
  #type;

  /** @param {number} type WASI's */
  constructor(type) {
    this.#type = type;
  }

  isFile() {
    return this.#type === REGULAR_FILE;
  }

  isDirectory() {
    return this.#type === DIRECTORY;
  }

  isCharacterDevice() {
    return this.#type === CHARACTER_DEVICE;
  }

  isSymbolicLink() {
    return false;
  }
}
lacking(Entry.prototype, "fs.Stats.", "isBlockDevice isFIFO isSocket");

export class Stats extends Entry {
  /** @param {number[]} status */
  constructor([type, size, inode, modified]) {
    super(type);
    Object.assign(this, { size, ino: inode });
    for (const event of ["mtime", "atime", "ctime", "birthtime"]) {
      Object.assign(this, { [`${event}Ms`]: modified, [event]: new Date(modified) });
    }
  }
}
lacking(Stats.prototype, "fs.Stats.", "dev mode nlink uid gid rdev blksize blocks");

export class Dirent extends Entry {
  /**
   * @param {string} parentPath
   * @param {string} name
   */
  constructor(parentPath, name) {
    super(typeOf(`${parentPath}/${name}`));
    Object.assign(this, { name, parentPath, path: parentPath });
  }
}

/** WASI's file type, or 0 if there is no such file. @param {string} name */
function typeOf(name) {
  const status = onPath(name, sys.stat);
  return typeof status === "number" ? 0 : status[0];
}

/** @param {string} name */
export const isFile = (name) => typeOf(name) === REGULAR_FILE;

/**
 * @param {string} syscall
 * @returns {(file: unknown, options?: Options) => Stats | undefined}
 */
const stat = (syscall) => (file, options) => {
  refuseOptions("fs.stat", options, ["bigint"]);
  const status = file === "/dev/stdin" ? sys.stat(0) : onPath(nameOf(file), sys.stat);
  if (typeof status === "number" && options?.throwIfNoEntry === false) return undefined;
  return new Stats(/** @type {number[]} */ (checked(status, syscall, nameOf(file))));
};

/**
 * @param {"mkdir" | "rmdir" | "unlink"} syscall
 * @param {unknown} file
 */
function change(syscall, file) {
  checked(onPath(nameOf(file), sys[syscall]), syscall, nameOf(file));
}

/** @param {string} folder */
function list(folder) {
  const type = /** @type {number[]} */ (checked(onPath(folder, sys.stat), "scandir", folder))[0];
  const names = checked(type === DIRECTORY ? withFile(folder, "r", sys.list) : -ENOTDIR, "scandir", folder);
  return /** @type {string[]} */ (names).filter((name) => name !== "." && name !== "..").sort();
}

/** @param {string} name */
function removeTree(name) {
  if (typeOf(name) !== DIRECTORY) return change("unlink", name);
  for (const child of list(name)) removeTree(`${name}/${child}`);
  return change("rmdir", name);
}

/**
 * @param {string} defaultFlag
 * @returns {(file: unknown, data: unknown, options?: string | Options) => void}
 */
const writer = (defaultFlag) => (file, data, options) => {
  const { encoding, flag = defaultFlag } = optionsOf(options);
  const bytes = bytesToWrite(data, encoding, "data");
  withFile(file, flag, (fd) => {
    for (let done = 0; done < bytes.length; ) done += checked(sys.write(fd, bytes.subarray(done), -1), "write");
  });
};

/** @type {(file: unknown, options?: string | Options) => any} */
export function readFileSync(file, options) {
  const { encoding, flag } = optionsOf(options);
  const asText = Boolean(encoding) && isUtf8(encoding);
  const content = checked(
    withFile(file, flag, (fd) => sys.readAll(fd, asText)),
    "read",
  );
  if (asText) return content;
  return encoding ? wrap(content).toString(encoding) : wrap(content);
}

export const files = {
  readFileSync,
  writeFileSync: writer("w"),
  appendFileSync: writer("a"),
  statSync: stat("stat"),
  lstatSync: stat("lstat"),
  /** @param {unknown} fd */
  fstatSync: (fd) => new Stats(/** @type {number[]} */ (checked(sys.stat(descriptor(fd)), "fstat"))),
  /** @param {unknown} file */
  unlinkSync: (file) => change("unlink", file),

  /** @type {(file: unknown, mode?: number) => void} */
  accessSync(file, mode = 0) {
    if (mode & 1) sys.lacks("file permissions");
    checked(onPath(nameOf(file), sys.stat), "access", nameOf(file));
  },

  /** @param {unknown} file */
  realpathSync(file) {
    const absolute = path.resolve(nameOf(file));
    checked(sys.stat(absolute), "lstat", absolute);
    return absolute;
  },

  /** @type {(file: unknown, length?: number) => void} */
  truncateSync: (file, length) => withFile(file, "r+", (fd) => ftruncateSync(fd, length)),

  /** @type {(from: unknown, to: unknown) => void} */
  renameSync(from, to) {
    const result = onPath(nameOf(from), (source) => onPath(nameOf(to), (target) => sys.rename(source, target)));
    checked(result, "rename", nameOf(from), nameOf(to));
  },

  /** @type {(from: unknown, to: unknown, mode?: number) => void} */
  copyFileSync(from, to, mode = 0) {
    checked(onPath(nameOf(from), sys.stat), "copyfile", nameOf(from), nameOf(to));
    if (mode & 1 && typeOf(nameOf(to))) checked(-EEXIST, "copyfile", nameOf(from), nameOf(to));
    files.writeFileSync(to, readFileSync(from));
  },

  /** @type {(folder: unknown, options?: Options) => string | void} */
  mkdirSync(folder, options) {
    if (!options?.recursive) return change("mkdir", folder);
    const name = nameOf(folder);
    if (typeOf(name) === DIRECTORY) return undefined;
    const first = typeOf(path.dirname(name)) ? undefined : files.mkdirSync(path.dirname(name), options);
    change("mkdir", name);
    return first ?? name;
  },

  /** @param {string} prefix */
  mkdtempSync(prefix) {
    const name = prefix + Math.random().toString(36).slice(2, 8).padEnd(6, "0");
    change("mkdir", name);
    return name;
  },

  /** @type {(folder: unknown, options?: string | Options) => (string | Dirent)[]} */
  readdirSync(folder, options) {
    refuseOptions("fs.readdir", optionsOf(options), ["recursive"]);
    const names = list(nameOf(folder));
    return optionsOf(options).withFileTypes ? names.map((name) => new Dirent(nameOf(folder), name)) : names;
  },

  /** @type {(folder: unknown, options?: Options) => void} */
  rmdirSync: (folder, options) => (options?.recursive ? removeTree(nameOf(folder)) : change("rmdir", folder)),

  /** @type {(file: unknown, options?: Options) => void} */
  rmSync(file, options) {
    const status = files.lstatSync(file, { throwIfNoEntry: !options?.force });
    if (status?.isDirectory() && !options?.recursive) {
      throw codedError(Error, "ERR_FS_EISDIR", `Path is a directory: rm returned EISDIR (is a directory) ${file}`);
    }
    if (status) removeTree(nameOf(file));
  },
};

/** @param {unknown} file */
export function existsSync(file) {
  return (
    (typeof file === "string" || file instanceof Uint8Array) && (file === "/dev/stdin" || typeOf(nameOf(file)) !== 0)
  );
}
