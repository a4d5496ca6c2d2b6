import type { Bytes } from "../protocol";
import { Halt } from "./signals";

export const EXIT_SEGFAULT = 128 + 11;
/** More than any path that is accepted, so cutting one there changes no answer. */
const LONGEST_TEXT = 8 << 10;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A guest's linear memory. A view of it is good until it next grows. */
export class Memory {
  constructor(private readonly memory: WebAssembly.Memory) {}

  get size(): number {
    return this.memory.buffer.byteLength;
  }

  bytes(address: number, length: number): Bytes {
    if (address + length > this.size) throw new Halt("crashed", EXIT_SEGFAULT, "invalid address in a system call");
    return new Uint8Array(this.memory.buffer, address, length);
  }

  view(address: number, length: number): DataView {
    return new DataView(this.bytes(address, length).buffer, address, length);
  }

  text(address: number, length: number): string {
    return decoder.decode(this.bytes(address, Math.min(length, LONGEST_TEXT)));
  }

  /** The bytes that the {address, length} pair at an address describes. */
  vector(address: number): Bytes {
    const pair = this.view(address, 8);
    return this.bytes(pair.getUint32(0, true), pair.getUint32(4, true));
  }

  put32(address: number, value: number): void {
    this.view(address, 4).setUint32(0, value, true);
  }

  /** Writes a structure as 64-bit words, with narrower fields shifted into place by the caller. */
  put64(address: number, ...words: (number | bigint)[]): void {
    const record = this.view(address, 8 * words.length);
    for (const [i, word] of words.entries()) record.setBigUint64(8 * i, BigInt(word), true);
  }
}
