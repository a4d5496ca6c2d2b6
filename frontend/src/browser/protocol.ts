// What the page and a worker say to each other. A worker only runs a guest and reports facts, as a sandbox.Runner does.
import type { BrowserLimits } from "../api/types";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface WorkFile {
  name: string;
  content: Bytes;
}

export interface Spec {
  args: string[];
  files: WorkFile[];
  /** Prepared input. Without it, input comes in orders. */
  stdin?: Bytes;
  stopOnLack: boolean;
  /** The endings of the names of the files to return. */
  collect: string[];
  limits: BrowserLimits;
}

/** A stop that is the browser's shortcoming, or the guest's, and so no verdict on the program. */
export type Shortfall = "missing feature" | "stack overflow" | "missing library" | "cannot wait";

export type Stop =
  | "exited"
  | "crashed"
  | "CPU limit"
  | "wall-clock limit"
  | "memory limit"
  | "output limit"
  | "disk limit"
  | "cancelled"
  | Shortfall;

export interface Facts {
  stop: Stop;
  exitCode: number;
  detail: string;
  /** The first thing that the guest was asked for and does not have. */
  lacks: string;
  cpuMs: number;
  memory: number;
  files: WorkFile[];
  /** The size of the library's bytecode that the program did without. */
  missedBytes: number;
}

export interface Piece {
  stream: "stdout" | "stderr";
  data: Bytes;
}

export type Order =
  | { type: "unpack"; decoder: ArrayBuffer; packed: ArrayBuffer }
  | { type: "load"; core: Blob }
  | { type: "run"; spec: Spec; rest?: Blob }
  /** Without data, the input has ended. */
  | { type: "input"; data?: Bytes }
  | { type: "stop" };

export type Report =
  | { type: "unpacked"; content: Bytes }
  | { type: "accepted" }
  | { type: "output"; pieces: Piece[] }
  /** How the run would end if stopped now. Only a worker that cannot hear orders during a run sends these. */
  | { type: "checkpoint"; facts: Facts; unwritten: Piece[] }
  | { type: "done"; facts: Facts }
  | { type: "failed"; message: string };
