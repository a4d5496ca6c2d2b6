import type { Bytes } from "./protocol";

/** Enough of a stream's end to hold a runtime's last words. */
const TAIL_LENGTH = 8 << 10;

const newDecoder = () => new TextDecoder("utf-8", { ignoreBOM: true });

/** Turns a stream into text, and keeps as much of it as a Verdict does, and its very end. */
export class Excerpt {
  cut = false;
  private readonly head: Bytes;
  private size = 0;
  private tail = "";
  private readonly decoder = newDecoder();

  constructor(keptBytes: number) {
    this.head = new Uint8Array(keptBytes);
  }

  /** Returns the whole characters that have come. Without data, it gives up waiting for the rest of one. */
  write(data?: Bytes): string {
    const kept = data?.subarray(0, this.head.length - this.size) ?? [];
    this.head.set(kept, this.size);
    this.size += kept.length;
    this.cut ||= kept.length < (data?.length ?? 0);
    const text = this.decoder.decode(data, { stream: !!data });
    this.tail = (this.tail + text).slice(-TAIL_LENGTH);
    return text;
  }

  /** As in a Verdict, a run of bytes that are not UTF-8 becomes one replacement character. */
  text(): string {
    const bytes = this.head.subarray(0, this.size);
    const text = newDecoder().decode(bytes);
    const valid = new TextEncoder().encode(text).every((byte, i) => byte === bytes[i]);
    return valid ? text : text.replace(/\uFFFD+/g, "\uFFFD");
  }

  mentions(words: string): boolean {
    return !!words && (this.text().includes(words) || this.tail.includes(words));
  }
}
