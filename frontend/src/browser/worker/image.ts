// Reads what wasmrt/internal/pack writes.
import { KIND, Node } from "./node";
import { Halt, refuse } from "./signals";
import { DEVICES } from "./system";

interface Entry {
  name: string;
  size: number;
  /** Without this file a program is only slower. */
  optional?: boolean;
}

interface Header {
  module: number;
  memory: number;
  offset: number;
  globals: Record<string, number>;
  buffers: number[];
  files: Entry[];
  later: Entry[];
}

/** When every read-only file was made, and where their inodes start, as on the server. */
const BASE_TIME = 1_700_000_000n * 10n ** 9n;
const BASE_INODES = 1 << 30;

const read = (blob: Blob, start: number, size: number) =>
  new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(start, start + size)));

/** A warmed guest, from which any number of runs start. Its files stay in the browser's cache until they are opened. */
export class Image {
  readonly base = new Node(KIND.dir, 0, false);
  /** The remainder of the library, once the page has it. */
  rest?: Blob;
  /** The size of the optional files that were opened, and were not there, since this was last set. */
  missedBytes = 0;
  private inodes = BASE_INODES;

  /** The module is read and checked while the snapshot is being read. */
  static async open(core: Blob): Promise<Image> {
    const headerSize = new DataView(read(core, 0, 4).buffer).getUint32(0, true);
    const header: Header = JSON.parse(new TextDecoder().decode(read(core, 4, headerSize)));
    let position = 4 + headerSize;
    const next = (size: number) => {
      position += size;
      return core.slice(position - size, position).arrayBuffer();
    };
    const [module, snapshot] = await Promise.all([next(header.module).then(WebAssembly.compile), next(header.memory)]);
    return new Image(header, module, new Uint8Array(snapshot), core, position);
  }

  private constructor(
    readonly header: Header,
    readonly module: WebAssembly.Module,
    readonly snapshot: Uint8Array,
    core: Blob,
    filesStart: number,
  ) {
    const files = [
      ...this.locate(this.header.files, filesStart, () => core),
      ...this.locate(this.header.later, 0, () => this.rest),
    ];
    for (const { name, node } of files.sort((a, b) => (a.name < b.name ? -1 : 1))) this.put(name, node);
    for (const name of DEVICES) this.put(`dev/${name}`, this.make(KIND.device)).target = name;
  }

  private *locate(entries: Entry[], from: number, where: () => Blob | undefined) {
    let end = from;
    for (const { name, size, optional } of entries) {
      const start = end;
      end += size;
      const source = () => {
        const blob = where();
        if (blob) return read(blob, start, size);
        if (!optional) throw new Halt("missing library");
        this.missedBytes += size;
        return refuse("notExist");
      };
      yield { name, node: Object.assign(this.make(KIND.file), { size, source }) };
    }
  }

  private put(name: string, node: Node): Node {
    return this.base.put(name, node, () => this.make(KIND.dir));
  }

  private make(kind: number): Node {
    return new Node(kind, ++this.inodes, false, BASE_TIME);
  }
}
