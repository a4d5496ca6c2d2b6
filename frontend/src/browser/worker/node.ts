import type { Bytes } from "../protocol";

/** WASI's numbers for the kinds of file. */
export const KIND = { pipe: 0, device: 2, dir: 3, file: 4, symlink: 7 };

export const wallClock = () => BigInt(Math.round((performance.timeOrigin + performance.now()) * 1000)) * 1000n;

/** A file of any kind, apart from the names that it has. */
export class Node {
  links = 0;
  opened = 0;
  size = 0;
  accessed: bigint;
  /** Of a link; the name of a device. */
  target = "";
  /** May be longer than the file. */
  data: Bytes = new Uint8Array();
  /** Stands in for the data until the file is opened. */
  source?: () => Bytes;
  /** Absent at the root and just beneath it, so that runs can share those folders. */
  parent?: Node;
  /** A cursor grows with each entry made, so that a listing can go on from one that has since been removed. */
  readonly entries = new Map<string, { node: Node; cursor: number }>();
  private cursor = 0;

  constructor(
    readonly kind: number,
    readonly inode: number,
    readonly writable: boolean,
    public modified = wallClock(),
  ) {
    this.accessed = modified;
  }

  child(name: string): Node | undefined {
    return this.entries.get(name)?.node;
  }

  attach(name: string, node: Node): Node {
    this.entries.set(name, { node, cursor: ++this.cursor });
    node.links++;
    if (node.kind === KIND.dir && this.links > 0) node.parent = this;
    return node;
  }

  /** Attaches a node at a clean path, with new folders above it where there are none. */
  put(path: string, node: Node, newFolder: () => Node): Node {
    const slash = path.indexOf("/");
    if (slash < 0) return this.attach(path, node);
    const name = path.slice(0, slash);
    return (this.child(name) ?? this.attach(name, newFolder())).put(path.slice(slash + 1), node, newFolder);
  }

  fill(content: Bytes): this {
    this.data = content;
    this.size = content.length;
    return this;
  }

  content(): Bytes {
    return this.data.subarray(0, this.size);
  }
}
