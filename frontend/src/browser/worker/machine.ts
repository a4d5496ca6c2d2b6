// One run of a guest: the counterpart of wasmrt/internal/machine.
import type { Facts, Piece, Report, Spec, WorkFile } from "../protocol";
import { descriptorCalls } from "./descriptor-calls";
import { Files } from "./files";
import { canSuspend, RunHost } from "./host";
import type { Image } from "./image";
import { EXIT_SEGFAULT, Memory } from "./memory";
import { pathCalls } from "./path-calls";
import { processCalls } from "./process-calls";
import { Halt, Refusal } from "./signals";
import { type Calls, System } from "./system";

const PAGE = 65_536;
/** The work between two ticks: less than a millisecond. */
const QUANTUM = 100_000;
const EXIT_ABORT = 128 + 6;
const LONGEST_LACK = 200;
const CHECKPOINT_MS = 100;
const MAY_WAIT = ["fd_read", "poll_oneoff", "tick"];

type Import = (...args: never[]) => unknown;

/** A fresh instance over a fresh copy of the snapshot. The functions that it imports here are all that it can reach. */
export class Machine {
  readonly host: RunHost;
  private readonly exports: WebAssembly.Exports;
  private readonly memory: Memory;
  private readonly files: Files;
  private readonly calls: Calls;
  private readonly fuel: WebAssembly.Global;
  /** By descriptor, the address of its output buffer's header. */
  private readonly buffers: number[];
  private lacks = "";
  private nextCheckpoint = 0;

  constructor(
    private readonly image: Image,
    private readonly spec: Spec,
    private readonly report: (report: Report) => void,
  ) {
    const { offset, globals, buffers } = image.header;
    this.exports = new WebAssembly.Instance(image.module, this.imports()).exports;
    const memory = this.exports.memory as WebAssembly.Memory;
    memory.grow((offset + image.snapshot.length - memory.buffer.byteLength) / PAGE);
    new Uint8Array(memory.buffer).set(image.snapshot, offset);
    for (const [name, value] of Object.entries(globals)) this.global(name).value = value;
    this.global("tryout:ceiling").value = Math.min(Math.floor((offset + spec.limits.memory) / PAGE), PAGE);
    this.fuel = this.global("tryout:fuel");
    this.buffers = [...buffers];
    image.missedBytes = 0;

    this.memory = new Memory(memory);
    this.files = new Files(image.base, spec.limits.disk, spec.files);
    this.host = new RunHost(spec.limits, report);
    const system = new System(this.host, this.memory, this.files, spec.stdin);
    this.calls = { ...descriptorCalls(system), ...pathCalls(system), ...processCalls(system, spec.args) };
  }

  async run(): Promise<Facts> {
    const entry = this.exports.tryout_run as () => number;
    let end: Halt;
    try {
      end = new Halt("exited", (await (canSuspend ? WebAssembly.promising(entry) : entry)()) & 0xff);
    } catch (thrown) {
      end = explain(thrown);
    }
    if (end.stop !== "exited") for (const piece of this.unwritten()) this.host.gather(piece);
    this.host.flush();

    const facts = this.facts(end);
    const failed = end.stop !== "exited" || end.exitCode !== 0;
    if (this.host.stopped) facts.stop = "cancelled";
    else if (this.files.filled) facts.stop = "disk limit";
    else if (failed && this.global("tryout:refused").value) facts.stop = "memory limit";
    return facts;
  }

  private global(name: string): WebAssembly.Global {
    return this.exports[name] as WebAssembly.Global;
  }

  private imports(): WebAssembly.Imports {
    const own: Record<string, Import> = {
      tick: () => this.tick(),
      lacks: (address: number, length: number) => {
        this.lacks ||= this.memory.text(address >>> 0, Math.min(length >>> 0, LONGEST_LACK));
        if (this.spec.stopOnLack) throw new Halt("missing feature");
      },
      output_buffer: (fd: number, header: number) => {
        this.buffers[fd] = header >>> 0;
      },
      stack_overflow() {
        throw new Halt("stack overflow", EXIT_SEGFAULT);
      },
    };
    const imports: WebAssembly.Imports = {};
    for (const { module, name } of WebAssembly.Module.imports(this.image.module)) {
      const call = (module === "tryout" && own[name]) || ((...args: (number | bigint)[]) => this.call(name, args));
      const { Suspending } = WebAssembly;
      imports[module] = {
        ...imports[module],
        [name]: Suspending && MAY_WAIT.includes(name) ? new Suspending(call) : call,
      };
    }
    return imports;
  }

  /** The limits are checked last, because the guest has already taken what it writes out of its buffer. */
  private call(name: string, args: (number | bigint)[]): number | Promise<number> {
    const unsigned = args.map((arg) => (typeof arg === "number" ? arg >>> 0 : arg));
    let errno = 0;
    try {
      const waiting = (this.calls[name] as Calls[string])(...(unsigned as never[]));
      if (waiting) return waiting.then(() => 0, errnoOf);
    } catch (thrown) {
      errno = errnoOf(thrown);
    }
    this.host.check();
    return errno;
  }

  private tick(): Promise<void> | undefined {
    this.fuel.value = QUANTUM;
    this.host.check();
    if (canSuspend) return this.host.giveTurn();

    // Stop will end this worker unwarned, so the page must already have all that the Verdict needs.
    const now = this.host.cpuMs();
    if (now < this.nextCheckpoint + CHECKPOINT_MS) return undefined;
    this.host.flush();
    this.report({ type: "checkpoint", facts: this.facts(new Halt("cancelled")), unwritten: this.unwritten() });
    this.nextCheckpoint = now + 10 * (this.host.cpuMs() - now);
    return undefined;
  }

  private unwritten(): Piece[] {
    return (["stdout", "stderr"] as const).flatMap((stream, i) => {
      const header = this.buffers[i + 1];
      return header ? [{ stream, data: this.memory.vector(header).slice() }] : [];
    });
  }

  private facts({ stop, exitCode, detail }: Halt): Facts {
    const { header, missedBytes } = this.image;
    const usage = { cpuMs: this.host.cpuMs(), memory: this.memory.size - header.offset };
    return { stop, exitCode, detail, lacks: this.lacks, ...usage, files: this.collect(), missedBytes };
  }

  /** Through links, the files could amount to more than the folder can hold. */
  private collect(): WorkFile[] {
    const found: WorkFile[] = [];
    let room = this.spec.files.reduce((sum, { content }) => sum + content.length, this.spec.limits.disk);
    for (const { name, content } of this.files.walk()) {
      if (!this.spec.collect.some((ending) => name.endsWith(ending))) continue;
      room -= content.length;
      if (room >= 0) found.push({ name, content: content.slice() });
    }
    return found.sort((a, b) => (a.name < b.name ? -1 : 1));
  }
}

function errnoOf(thrown: unknown): number {
  if (thrown instanceof Refusal) return thrown.errno;
  throw thrown;
}

/** Browsers word their traps as they like, and running off the C stack is a bad access to them. */
function explain(thrown: unknown): Halt {
  if (thrown instanceof Halt) return thrown;
  const text = String(thrown);
  if (thrown instanceof WebAssembly.RuntimeError && /unreachable/i.test(text)) {
    return new Halt("crashed", EXIT_ABORT, "aborted");
  }
  if (thrown instanceof WebAssembly.RuntimeError || /call stack|recursion/.test(text)) {
    return new Halt("stack overflow", EXIT_SEGFAULT);
  }
  throw thrown;
}
