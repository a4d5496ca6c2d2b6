import { utf8 } from "./files";
import { wallClock } from "./node";
import { ERRNO, Halt, refuse } from "./signals";
import { after, type Calls, fillRandom, MAX_DESCRIPTORS, type System } from "./system";

/** Where the monotonic clock starts: programs take a zero to mean "never". */
const UPTIME_MS = 3_600_000;
const EVENT = { clock: 0, read: 1, write: 2 };
const SUBSCRIPTION_SIZE = 48;
const EVENT_SIZE = 32;

/** It is due after a time, or else when typed input comes. */
interface Subscription {
  userData: bigint;
  event: number;
  afterMs: number;
  input?: boolean;
  errno?: number;
}

const nanoseconds = (ms: number) => BigInt(Math.round(ms * 1e6));

/** The calls for arguments, time, chance and the end. */
export function processCalls({ host, memory, descriptors }: System, args: string[]): Calls {
  const started = performance.now();
  const cpu = () => nanoseconds(host.cpuMs());
  const clocks = [wallClock, () => nanoseconds(UPTIME_MS + performance.now() - started), cpu, cpu];
  const latest = clocks.map(() => 0n);
  const argv = args.map((arg) => utf8(`${arg}\0`));

  /** A browser's clock is coarse, and a program that times itself divides by the difference. So it never stands still. */
  function now(clock: number): bigint {
    const [reading, least] = [clocks[clock]?.() ?? refuse("invalid"), (latest[clock] ?? 0n) + 500n];
    latest[clock] = reading > least ? reading : least;
    return latest[clock];
  }

  function subscription(record: DataView): Subscription {
    const base = { userData: record.getBigUint64(0, true), event: record.getUint8(8), afterMs: 0 };
    const subject = record.getUint32(16, true);
    if (base.event === EVENT.clock && clocks[subject]) {
      const from = record.getUint16(40, true) & 1 ? now(subject) : 0n;
      return { ...base, afterMs: Math.max(0, Number(record.getBigUint64(24, true) - from) / 1e6) };
    }
    if (base.event !== EVENT.read && base.event !== EVENT.write) return { ...base, errno: ERRNO.invalid };
    if (!descriptors[subject]) return { ...base, errno: ERRNO.badFile };
    const input = base.event === EVENT.read && descriptors[subject].device === "stdin";
    return input ? { ...base, input, afterMs: Number.POSITIVE_INFINITY } : base;
  }

  function poll(from: number, into: number, count: number, dueAt: number) {
    if (count === 0 || count > 4 * MAX_DESCRIPTORS) refuse("invalid");
    const all = Array.from({ length: count }, (_, i) =>
      subscription(memory.view(from + i * SUBSCRIPTION_SIZE, SUBSCRIPTION_SIZE)),
    );
    const timeout = Math.min(...all.map(({ afterMs }) => afterMs));
    const wantsInput = all.some(({ input }) => input);
    return after(host.wait(wantsInput, timeout), (typed) => {
      const due = all.filter(({ afterMs, input }) => (typed ? input || afterMs === 0 : afterMs <= timeout));
      for (const [i, { userData, errno = 0, event }] of due.entries()) {
        memory.put64(into + i * EVENT_SIZE, userData, errno + event * 0x10000, 0, 0);
      }
      memory.put32(dueAt, due.length);
    });
  }

  function putSizes(list: Uint8Array[], countAt: number, sizeAt: number) {
    const size = list.reduce((sum, text) => sum + text.length, 0);
    memory.put32(countAt, list.length);
    memory.put32(sizeAt, size);
  }

  return {
    args_get(pointersAt: number, start: number) {
      let textAt = start;
      for (const [i, text] of argv.entries()) {
        memory.put32(pointersAt + 4 * i, textAt);
        memory.bytes(textAt, text.length).set(text);
        textAt += text.length;
      }
    },
    args_sizes_get: (countAt: number, sizeAt: number) => putSizes(argv, countAt, sizeAt),
    environ_get() {},
    environ_sizes_get: (countAt: number, sizeAt: number) => putSizes([], countAt, sizeAt),
    clock_res_get: (clock: number, address: number) => memory.put64(address, clocks[clock] ? 1 : refuse("invalid")),
    clock_time_get: (clock: number, _precision: bigint, address: number) => memory.put64(address, now(clock)),
    poll_oneoff: poll,
    random_get: (address: number, length: number) => fillRandom(memory.bytes(address, length)),
    sched_yield() {},
    proc_raise: () => refuse("unsupported"),
    proc_exit(code: number) {
      throw new Halt("exited", code & 0xff);
    },
  };
}
