import { type Place, utf8 } from "./files";
import { KIND, type Node, wallClock } from "./node";
import { refuse } from "./signals";
import { type Calls, type Descriptor, MAX_DESCRIPTORS, RIGHT, type System } from "./system";

const FOLLOW = 1;
const OPEN = { create: 1, directory: 2, exclusive: 4, truncate: 8 };

/** A folder's descriptor, and the address and length of a path from it. */
type Path = [fd: number, address: number, length: number];
type Times = [accessed: bigint, modified: bigint, flags: number];

/** The calls on names, and on what files say of themselves. */
export function pathCalls(system: System): Calls {
  const { memory, files, descriptors } = system;
  const find = ([fd, address, length]: Path, flags = 0) =>
    files.find(system.descriptor(fd).node ?? refuse("notDir"), memory.text(address, length), !!(flags & FOLLOW));
  const lookUp = (path: Path, flags = 0) => find(path, flags).node ?? refuse("notExist");

  function openNode(place: Place, how: number, writing: boolean): Node {
    const { node } = place;
    if (how & OPEN.create && how & OPEN.directory) refuse("invalid");
    if (!node) return how & OPEN.create ? files.create(place, KIND.file) : refuse("notExist");
    if (how & OPEN.create && how & OPEN.exclusive) refuse("exist");
    if (node.kind !== KIND.dir && how & OPEN.directory) refuse("notDir");
    if (node.kind === KIND.symlink) refuse("loop");
    if (node.kind === KIND.dir && (writing || how & (OPEN.create | OPEN.truncate))) refuse("isDir");
    if (node.kind === KIND.file && writing && !node.writable) refuse("readOnly");
    if (node.kind === KIND.file && how & OPEN.truncate) files.truncate(node, 0);
    if (node.source) node.fill(node.source()).source = undefined;
    return node;
  }

  function stat(d: Descriptor, address: number) {
    const { inode = 0, links = 0, size = 0, accessed = 0, modified = 0 } = d.node ?? {};
    memory.put64(address, d.node ? 1 : 0, inode, system.kindOf(d), links, size, accessed, modified, modified);
  }

  /** Each time has two bits of the flags: one to set it as given, and one to set it to now. */
  function touch(node: Node | undefined, [accessed, modified, flags]: Times) {
    const [access, modify] = [flags & 3, (flags >> 2) & 3];
    if (access === 3 || modify === 3) refuse("invalid");
    if (!node?.writable) refuse("readOnly");
    if (access) node.accessed = access === 1 ? accessed : wallClock();
    if (modify) node.modified = modify === 1 ? modified : wallClock();
  }

  return {
    path_open(
      dir: number,
      lookup: number,
      address: number,
      length: number,
      how: number,
      rights: bigint,
      _inherited: bigint,
      flags: number,
      fdAt: number,
    ) {
      const fd = [...descriptors, undefined].indexOf(undefined);
      if (fd === MAX_DESCRIPTORS) refuse("tooManyOpen");
      const access = Number(rights & BigInt(RIGHT.read | RIGHT.write));
      const place = find([dir, address, length], how & OPEN.create && how & OPEN.exclusive ? 0 : lookup);
      const node = openNode(place, how, !!(access & RIGHT.write));
      node.opened++;
      descriptors[fd] = { ...system.describe(node, access), flags };
      memory.put32(fdAt, fd);
    },
    path_create_directory: (...path: Path) => void files.create(find(path), KIND.dir),
    path_remove_directory: (...path: Path) => files.rmdir(find(path)),
    path_unlink_file: (...path: Path) => files.unlink(find(path)),
    path_rename: (fd: number, address: number, length: number, ...to: Path) =>
      files.rename(find([fd, address, length]), find(to)),
    path_symlink: (address: number, length: number, ...at: Path) =>
      files.symlink(find(at), memory.text(address, length)),
    path_link(fd: number, lookup: number, address: number, length: number, ...at: Path) {
      const node = lookUp([fd, address, length], lookup);
      files.link(find(at), node);
    },
    path_readlink(fd: number, address: number, length: number, into: number, room: number, usedAt: number) {
      const node = lookUp([fd, address, length]);
      if (node.kind !== KIND.symlink) refuse("invalid");
      const target = utf8(node.target).subarray(0, room);
      memory.bytes(into, room).set(target);
      memory.put32(usedAt, target.length);
    },
    fd_filestat_get: (fd: number, address: number) => stat(system.descriptor(fd), address),
    path_filestat_get: (fd: number, lookup: number, address: number, length: number, into: number) =>
      stat(system.describe(lookUp([fd, address, length], lookup), 0), into),
    fd_filestat_set_times: (fd: number, ...times: Times) => touch(system.descriptor(fd).node, times),
    path_filestat_set_times: (fd: number, lookup: number, address: number, length: number, ...times: Times) =>
      touch(lookUp([fd, address, length], lookup), times),
  };
}
