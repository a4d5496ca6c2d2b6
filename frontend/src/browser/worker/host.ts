import type { BrowserLimits } from "../../api/types";
import type { Bytes, Piece, Report } from "../protocol";
import { Halt } from "./signals";
import type { Host } from "./system";

/** Output is gathered for this long, so that a flood is few messages. */
const OUTPUT_DELAY_MS = 10;
/** How long a program runs before the worker looks for orders. */
const TURN_MS = 25;

export const canSuspend = typeof WebAssembly.Suspending === "function";

/** One run's time, input and output, each within its limit. */
export class RunHost implements Host {
  stopped = false;
  private readonly started = performance.now();
  private waitedMs = 0;
  private turnStarted = this.started;
  private wake?: () => void;

  private readonly typed: Bytes[] = [];
  private inputEnded = false;

  private pieces: { stream: Piece["stream"]; parts: Bytes[] }[] = [];
  private flushed = 0;
  private outputRoom: number;

  constructor(
    private readonly limits: BrowserLimits,
    private readonly report: (report: Report) => void,
  ) {
    this.outputRoom = limits.output;
  }

  /** Without data, ends the input. */
  type(data?: Bytes): void {
    if (!data) this.inputEnded = true;
    else if (data.length > 0) this.typed.push(data);
    this.wake?.();
  }

  stop(): void {
    this.stopped = true;
    this.wake?.();
  }

  /** A worker has no CPU clock, so this is all the time that the program has not spent waiting. */
  cpuMs(): number {
    return performance.now() - this.started - this.waitedMs;
  }

  /** Halts a program that has been stopped, or is out of time. */
  check(): void {
    const now = performance.now();
    if (this.stopped) throw new Halt("cancelled");
    if (now - this.started - this.waitedMs > this.limits.cpu_ms) throw new Halt("CPU limit");
    if (now - this.started > this.limits.wall_ms) throw new Halt("wall-clock limit");
    if (now - this.flushed > OUTPUT_DELAY_MS) this.flush();
  }

  /** Lets orders in, if it is time to. A timer would cost four milliseconds each time. */
  giveTurn(): Promise<void> | undefined {
    if (performance.now() - this.turnStarted < TURN_MS) return undefined;
    return this.pause((wake) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = wake;
      port2.postMessage(undefined);
      return () => port1.close();
    });
  }

  wait(input: boolean, ms: number): boolean | Promise<boolean> {
    const ready = input && (this.typed.length > 0 || this.inputEnded);
    if (ready || ms <= 0) return ready;
    if (!canSuspend) throw new Halt("cannot wait");
    this.flush();
    const now = performance.now();
    return this.pause((wake) => {
      const timer = setTimeout(wake, Math.ceil(Math.min(ms, this.started + this.limits.wall_ms - now)));
      return () => clearTimeout(timer);
    }).then(() => this.wait(input, now + ms - performance.now()));
  }

  read(into: Bytes): number {
    const first = this.typed.shift() ?? new Uint8Array();
    if (first.length > into.length) this.typed.unshift(first.subarray(into.length));
    into.set(first.subarray(0, into.length));
    return Math.min(first.length, into.length);
  }

  write(stream: Piece["stream"], data: Bytes): void {
    if (!this.gather({ stream, data })) throw new Halt("output limit");
  }

  /** Keeps what fits in the limit, and reports whether that was all. */
  gather({ stream, data }: Piece): boolean {
    const kept = data.slice(0, this.outputRoom);
    this.outputRoom -= kept.length;
    const last = this.pieces.at(-1);
    if (last?.stream === stream) last.parts.push(kept);
    else if (kept.length > 0) this.pieces.push({ stream, parts: [kept] });
    return kept.length === data.length;
  }

  flush(): void {
    if (this.pieces.length === 0) return;
    this.report({ type: "output", pieces: this.pieces.map(({ stream, parts }) => ({ stream, data: join(parts) })) });
    this.pieces = [];
    this.flushed = performance.now();
  }

  /** Waits for an order, or for the alarm that `set` starts and knows how to cancel. */
  private async pause(set: (wake: () => void) => () => void): Promise<void> {
    const from = performance.now();
    const cancel = set(() => this.wake?.());
    await new Promise<void>((resolve) => {
      this.wake = resolve;
    });
    cancel();
    this.turnStarted = performance.now();
    this.waitedMs += this.turnStarted - from;
    this.check();
  }
}

function join(parts: Bytes[]): Bytes {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
