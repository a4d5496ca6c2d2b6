import type { Bytes } from "../protocol";
import { utf8 } from "./files";
import { KIND, type Node } from "./node";
import { Refusal, refuse } from "./signals";
import { after, type Calls, type Descriptor, fillRandom, RIGHT, type System, seekable } from "./system";

const MAX_VECTORS = 1024;
const FLAG = { append: 1, nonblock: 4 };

/** Reads or writes one buffer at the descriptor's position, which it advances. */
type Move = (d: Descriptor, buffer: Bytes) => number;

/** The calls on open files. */
export function descriptorCalls(system: System): Calls {
  const { host, memory, files, descriptors } = system;
  const open = (fd: number) => system.descriptor(fd);
  const openSeekable = (fd: number) => (seekable(open(fd)) ? open(fd) : refuse("noSeek"));
  const openRoot = (fd: number) => open(fd).preopened || refuse("badFile");
  const at = (fd: number, offset: bigint) => ({ ...openSeekable(fd), position: Number(offset) });

  const read: Move = (d, buffer) => {
    if (!(d.access & RIGHT.read)) refuse("badFile");
    if (d.node) {
      if (d.node.kind === KIND.dir) refuse("isDir");
      if (d.position < 0) refuse("invalid");
      const part = d.node.content().subarray(d.position, d.position + buffer.length);
      buffer.set(part);
      d.position += part.length;
      return part.length;
    }
    if (d.device === "stdin") return host.read(buffer);
    if (d.device === "zero") buffer.fill(0);
    else if (d.device?.endsWith("random")) fillRandom(buffer);
    else return 0;
    return buffer.length;
  };

  const write: Move = (d, buffer) => {
    if (!(d.access & RIGHT.write)) refuse("badFile");
    if (d.device === "stdout" || d.device === "stderr") host.write(d.device, buffer);
    if (d.node && d.flags & FLAG.append) d.position = d.node.size;
    if (d.node && buffer.length > 0) {
      if (d.position < 0) refuse("invalid");
      files.truncate(d.node, Math.max(d.node.size, d.position + buffer.length));
      d.node.data.set(buffer, d.position);
      d.position += buffer.length;
    }
    return buffer.length;
  };

  function vectored(move: Move, d: Descriptor, vectors: number, count: number, totalAt: number) {
    if (count > MAX_VECTORS) refuse("invalid");
    let total = 0;
    try {
      for (let i = 0; i < count; i++) {
        const buffer = memory.vector(vectors + 8 * i);
        const moved = move(d, buffer);
        total += moved;
        if (moved < buffer.length) break;
      }
    } catch (thrown) {
      if (total === 0 || !(thrown instanceof Refusal)) throw thrown;
    }
    memory.put32(totalAt, total);
  }

  function close(fd: number) {
    const { node } = open(fd);
    descriptors[fd] = undefined;
    if (!node) return;
    node.opened--;
    files.reclaim(node);
  }

  function seek(fd: number, offset: bigint, whence: number, resultAt: number) {
    const d = openSeekable(fd);
    const position = ([0, d.position, d.node?.size ?? 0][whence] ?? refuse("invalid")) + Number(offset);
    if (position < 0) refuse("invalid");
    d.position = position;
    memory.put64(resultAt, position);
  }

  function resize(fd: number, size: (node: Node) => number) {
    const { node, access } = open(fd);
    if (!node || !(access & RIGHT.write)) refuse("invalid");
    files.truncate(node, size(node));
  }

  /** Fills the buffer to the brim, cutting the last entry short: less than that tells libc of the end. */
  function readDir(fd: number, address: number, length: number, cookie: bigint, usedAt: number) {
    const dir = open(fd).node;
    if (dir?.kind !== KIND.dir) refuse("notDir");
    const buffer = memory.bytes(address, length);
    let used = 0;
    function put(next: number, text: string, node: Node) {
      if (next <= cookie) return;
      const name = utf8(text);
      const head = new Uint32Array([next, 0, node.inode, 0, name.length, node.kind]);
      for (const part of [new Uint8Array(head.buffer), name]) {
        buffer.set(part.subarray(0, length - used), used);
        used = Math.min(length, used + part.length);
      }
    }
    put(1, ".", dir);
    put(2, "..", dir.parent ?? files.root);
    for (const [name, { node, cursor }] of dir.entries) if (used < length) put(cursor + 2, name, node);
    memory.put32(usedAt, used);
  }

  const nothing = (fd: number) => void open(fd);
  const notSocket = (fd: number) => open(fd) && refuse("notSocket");
  return {
    fd_read(fd: number, vectors: number, count: number, totalAt: number) {
      const d = open(fd);
      const wantsTyping = d.device === "stdin" && count > 0 && (count > 1 || memory.vector(vectors).length > 0);
      const ready = !wantsTyping || host.wait(true, d.flags & FLAG.nonblock ? 0 : Number.POSITIVE_INFINITY);
      return after(ready, (ready) => (ready ? vectored(read, d, vectors, count, totalAt) : refuse("again")));
    },
    fd_write: (fd: number, vectors: number, count: number, totalAt: number) =>
      vectored(write, open(fd), vectors, count, totalAt),
    fd_pread: (fd: number, vectors: number, count: number, offset: bigint, totalAt: number) =>
      vectored(read, at(fd, offset), vectors, count, totalAt),
    fd_pwrite: (fd: number, vectors: number, count: number, offset: bigint, totalAt: number) =>
      vectored(write, at(fd, offset), vectors, count, totalAt),
    fd_seek: seek,
    fd_tell: (fd: number, resultAt: number) => seek(fd, 0n, 1, resultAt),
    fd_close: close,
    fd_readdir: readDir,
    fd_renumber(from: number, to: number) {
      const moved = open(from);
      if (from === to) return;
      close(to);
      [descriptors[to], descriptors[from]] = [moved, undefined];
    },
    fd_fdstat_get(fd: number, address: number) {
      const d = open(fd);
      const withheld = RIGHT.read | RIGHT.write | (seekable(d) ? 0 : RIGHT.seek | RIGHT.tell);
      memory.put64(address, system.kindOf(d) + d.flags * 0x10000, (RIGHT.all & ~withheld) | d.access, RIGHT.all);
    },
    fd_fdstat_set_flags(fd: number, flags: number) {
      open(fd).flags = flags & 0xffff;
    },
    fd_fdstat_set_rights: (fd: number) => open(fd) && refuse("unsupported"),
    fd_filestat_set_size: (fd: number, size: bigint) => resize(fd, () => Number(size)),
    fd_allocate: (fd: number, offset: bigint, length: bigint) =>
      resize(fd, ({ size }) => (offset < 0 || length <= 0 ? -1 : Math.max(size, Number(offset + length)))),
    fd_prestat_get(fd: number, address: number) {
      if (openRoot(fd)) memory.put64(address, BigInt("/".length) << 32n);
    },
    fd_prestat_dir_name(fd: number, address: number, length: number) {
      if (openRoot(fd)) memory.bytes(address, length).set(utf8("/").subarray(0, length));
    },
    fd_advise: nothing,
    fd_datasync: nothing,
    fd_sync: nothing,
    sock_accept: notSocket,
    sock_recv: notSocket,
    sock_send: notSocket,
    sock_shutdown: notSocket,
  };
}
