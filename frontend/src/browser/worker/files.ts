// One run's files: the counterpart of wasmrt/internal/memfs.
import type { WorkFile } from "../protocol";
import { KIND, Node, wallClock } from "./node";
import { refuse } from "./signals";

const MAX_ENTRIES = 10_000;
const MAX_NAME = 255;
const MAX_PATH = 4096;
const MAX_LINKS = 40;

/** Where a path leads: a name in a folder, which may not exist yet. */
export interface Place {
  node?: Node;
  dir: Node;
  name: string;
  /** The path ended with a slash. */
  dirOnly?: boolean;
}

export const utf8 = (text: string) => new TextEncoder().encode(text);

/** Two writable folders, within a limit, beside the guest's read-only tree. */
export class Files {
  readonly root = new Node(KIND.dir, 1, false);
  /** Whether anything has been refused for lack of space. */
  filled = false;
  private readonly box: Node;
  private freeEntries = MAX_ENTRIES;
  private inodes = 1;

  constructor(
    base: Node,
    private freeBytes: number,
    given: WorkFile[],
  ) {
    for (const [name, entry] of base.entries) this.root.attach(name, entry.node).links = 1;
    this.box = this.root.attach("box", this.make(KIND.dir));
    this.root.attach("tmp", this.make(KIND.dir));
    this.root.links = 1;
    for (const { name, content } of given) {
      this.box.put(name, this.make(KIND.file).fill(content), () => this.make(KIND.dir));
    }
  }

  /** Yields the work folder's regular files. It follows no link, and leaves out what is too deep to name. */
  *walk(dir = this.box, prefix = ""): Generator<WorkFile> {
    for (const [name, { node }] of prefix.length < MAX_NAME ? dir.entries : []) {
      if (node.kind === KIND.dir) yield* this.walk(node, `${prefix}${name}/`);
      if (node.kind === KIND.file) yield { name: prefix + name, content: node.content() };
    }
  }

  /** With `follow`, a symbolic link at the end of the path is resolved too. */
  find(from: Node, path: string, follow: boolean, links = { count: 0 }): Place {
    if (!path) refuse("notExist");
    if (path.length >= MAX_PATH) refuse("nameTooLong");
    if (path.includes("\0")) refuse("invalid");
    const dir = path.startsWith("/") ? this.root : from;
    let place: Place = { node: dir, dir, name: "." };
    for (const [, name = "", slash] of path.matchAll(/([^/]+)(\/?)/g)) {
      place = this.step(place.node ?? refuse("notExist"), name);
      if (place.node?.kind === KIND.symlink && (follow || slash)) {
        if (++links.count > MAX_LINKS) refuse("loop");
        place = this.find(place.dir, place.node.target, true, links);
      }
      place.dirOnly ||= !!slash;
    }
    return place.dirOnly && place.node && place.node.kind !== KIND.dir ? refuse("notDir") : place;
  }

  create(at: Place, kind: number): Node {
    return this.add(at, this.make(kind));
  }

  symlink(at: Place, target: string): void {
    const size = utf8(target).length;
    if (!size) refuse("notExist");
    if (size >= MAX_PATH) refuse("nameTooLong");
    if (size > this.freeBytes) this.noSpace();
    Object.assign(this.create(at, KIND.symlink), { target, size });
    this.freeBytes -= size;
  }

  link(at: Place, node: Node): void {
    if (node.kind === KIND.dir || !node.writable) refuse("permission");
    this.add(at, node);
  }

  unlink(at: Place): void {
    if (at.node?.kind === KIND.dir) refuse("isDir");
    this.remove(at, removable(at));
  }

  rmdir(at: Place): void {
    const node = removable(at);
    if (node.kind !== KIND.dir) refuse("notDir");
    if (node.entries.size > 0) refuse("notEmpty");
    this.remove(at, node);
  }

  rename(from: Place, to: Place): void {
    const node = removable(from);
    const isDir = node.kind === KIND.dir;
    checkWritable(to.dir);
    if (node === to.node) return;
    for (let above: Node | undefined = to.dir; above; above = above.parent) if (above === node) refuse("invalid");
    if (!isDir && to.dirOnly) refuse("notDir");
    if (to.node) this[isDir ? "rmdir" : "unlink"](to);
    this.attach(to, node);
    this.remove(from, node);
  }

  /** Cuts a file to a size, or lengthens it with zeros. */
  truncate(node: Node, size: number): void {
    if (node.kind !== KIND.file || size < 0) refuse("invalid");
    if (!node.writable) refuse("readOnly");
    if (size - node.size > this.freeBytes) this.noSpace();
    if (size > node.data.length || size < node.data.length / 4) {
      const kept = node.content().subarray(0, size);
      node.data = new Uint8Array(2 * size);
      node.data.set(kept);
    }
    node.data.fill(0, node.size, size);
    this.freeBytes -= size - node.size;
    node.size = size;
    node.modified = wallClock();
  }

  /** Gives back the space of a file that has no name and is not open. */
  reclaim(node: Node): void {
    if (node.writable && node.links === 0 && node.opened === 0) this.freeBytes += node.size;
  }

  private make(kind: number): Node {
    return new Node(kind, ++this.inodes, true);
  }

  private step(dir: Node, name: string): Place {
    if (dir.kind !== KIND.dir) refuse("notDir");
    if (utf8(name).length > MAX_NAME) refuse("nameTooLong");
    return { dir, name, node: name === "." ? dir : name === ".." ? (dir.parent ?? this.root) : dir.child(name) };
  }

  private add(at: Place, node: Node): Node {
    if (at.node) refuse("exist");
    checkWritable(at.dir);
    if (at.dirOnly && node.kind !== KIND.dir) refuse("isDir");
    if (this.freeEntries === 0) this.noSpace();
    return this.attach(at, node);
  }

  private attach({ dir, name }: Place, node: Node): Node {
    dir.modified = wallClock();
    this.freeEntries--;
    return dir.attach(name, node);
  }

  private remove({ dir, name }: Place, node: Node): void {
    dir.entries.delete(name);
    dir.modified = wallClock();
    this.freeEntries++;
    if (--node.links === 0) node.parent = undefined;
    this.reclaim(node);
  }

  private noSpace(): never {
    this.filled = true;
    return refuse("noSpace");
  }
}

function checkWritable(dir: Node): void {
  if (!dir.writable) refuse("readOnly");
  if (dir.links === 0) refuse("notExist");
}

function removable({ node = refuse("notExist"), dir, name }: Place): Node {
  if (name === "." || name === "..") refuse("invalid");
  return dir.writable ? node : refuse("readOnly");
}
