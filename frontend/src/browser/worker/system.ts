import type { Bytes, Piece } from "../protocol";
import type { Files } from "./files";
import type { Memory } from "./memory";
import { KIND, Node } from "./node";
import { refuse } from "./signals";

export const MAX_DESCRIPTORS = 1024;
export const RIGHT = { read: 1 << 1, seek: 1 << 2, tell: 1 << 5, write: 1 << 6, all: 2 ** 30 - 1 };
export const DEVICES = ["null", "random", "stderr", "stdin", "stdout", "urandom", "zero"];

/** A program's whole link to the outside. Any method may throw a Halt. */
export interface Host {
  write(stream: Piece["stream"], data: Bytes): void;
  /** Waits for that long or, with `input`, until typed input has come or ended, and reports the latter. */
  wait(input: boolean, ms: number): boolean | Promise<boolean>;
  /** Takes input that `wait` has reported. Zero means its end. */
  read(into: Bytes): number;
  cpuMs(): number;
}

/** An open file. That of a device has the device's name and no node. */
export interface Descriptor {
  node?: Node;
  device?: string;
  access: number;
  flags: number;
  position: number;
  preopened?: boolean;
}

/** System calls by name. An argument of 32 bits is an unsigned number, and one of 64 a signed bigint. */
export type Calls = Record<string, (...args: never[]) => void | Promise<void>>;

export const seekable = ({ device }: Descriptor) => !device?.startsWith("std");

/** The state of one program's system calls. */
export class System {
  readonly descriptors: (Descriptor | undefined)[];
  private readonly stdin?: Node;

  constructor(
    readonly host: Host,
    readonly memory: Memory,
    readonly files: Files,
    stdin: Bytes | undefined,
  ) {
    this.stdin = stdin && new Node(KIND.file, 0, false, 0n).fill(stdin);
    this.descriptors = [
      this.device("stdin", RIGHT.read),
      this.device("stdout", RIGHT.write),
      this.device("stderr", RIGHT.write),
      { node: files.root, access: 0, flags: 0, position: 0, preopened: true },
    ];
  }

  descriptor(fd: number): Descriptor {
    return this.descriptors[fd] ?? refuse("badFile");
  }

  /** Opens a node, which may stand for a device. */
  describe(node: Node, access: number): Descriptor {
    return node.kind === KIND.device ? this.device(node.target, access) : { node, access, flags: 0, position: 0 };
  }

  /** A person watches every run here, so stdout is a terminal. */
  kindOf(d: Descriptor): number {
    return d.node?.kind ?? (seekable(d) || d.device === "stdout" ? KIND.device : KIND.pipe);
  }

  private device(device: string, access: number): Descriptor {
    if (device === "stdin" && this.stdin) return this.describe(this.stdin, access & RIGHT.read);
    return { device, access, flags: 0, position: 0 };
  }
}

/** Goes on with a value at once if it is at hand, so that a browser that cannot suspend a guest meets no promise. */
export function after<T>(value: T | Promise<T>, then: (value: T) => void): void | Promise<void> {
  return value instanceof Promise ? value.then(then) : then(value);
}

export function fillRandom(bytes: Bytes): void {
  const MOST_AT_ONCE = 65_536;
  for (let at = 0; at < bytes.length; at += MOST_AT_ONCE) crypto.getRandomValues(bytes.subarray(at, at + MOST_AT_ONCE));
}
