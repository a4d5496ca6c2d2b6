import type { BrowserLanguage } from "../api/types";
import type { Controls } from "./controls";
import type { Facts, Piece, Report, Spec } from "./protocol";
import type { Link, Sandbox } from "./sandbox";
import type { Shelf } from "./shelf";

/** How long a worker has to obey Stop. One that cannot hear it is ended sooner, at its next checkpoint. */
const STOP_GRACE_MS = 3000;
/** A program that did without this much bytecode spent a noticeable time compiling the library. */
const SLOW_IMPORT_BYTES = 400_000;

const NO_FACTS: Facts = {
  stop: "cancelled",
  exitCode: 0,
  detail: "",
  lacks: "",
  cpuMs: 0,
  memory: 0,
  files: [],
  missedBytes: 0,
};

export const encode = (text: string) => new TextEncoder().encode(text);

/** An interpreter that needs the network no more. Each run has a worker to itself, and one is kept ready. */
export class Guest {
  private idle?: Link;
  private fetchingRest?: Promise<void>;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly shelf: Shelf,
    private readonly language: BrowserLanguage,
    private readonly core: Blob,
    private rest?: Blob,
  ) {}

  async warm(): Promise<this> {
    this.release(await this.acquire());
    return this;
  }

  /** Gets the remainder of the library. */
  fetchRest(): Promise<void> {
    const { rest } = this.language;
    this.fetchingRest ??= (async () => {
      this.rest ??= rest && (await this.shelf.fetch(rest, this.sandbox));
    })().finally(() => {
      this.fetchingRest = undefined;
    });
    return this.fetchingRest;
  }

  async run(spec: Spec, controls: Controls, write: (piece: Piece) => void): Promise<Facts> {
    const link = await this.acquire();
    let latest = { facts: NO_FACTS, unwritten: [] as Piece[] };
    let grace: ReturnType<typeof setTimeout> | undefined;
    const facts = await new Promise<Facts>((resolve, reject) => {
      function end() {
        link.end();
        latest.unwritten.forEach(write);
        resolve(latest.facts);
      }
      const listen = (report: Report) => {
        if (report.type === "output") {
          latest.unwritten = [];
          report.pieces.forEach(write);
        } else if (report.type === "checkpoint") {
          latest = report;
          if (controls.stopped) end();
        } else if (report.type === "done") {
          this.release(link);
          resolve(report.facts);
        }
      };
      link.ask({ type: "run", spec, rest: this.rest }, listen).catch(reject);
      controls.attach(({ type, data = "" }) => {
        if (type !== "cancel") return link.send({ type: "input", data: type === "eof" ? undefined : encode(data) });
        grace ??= setTimeout(end, STOP_GRACE_MS);
        link.send({ type: "stop" });
      });
    }).finally(() => {
      clearTimeout(grace);
      controls.detach();
    });
    // Whoever needs it sooner asks again, and hears of any failure.
    if (facts.stop === "missing library" || facts.missedBytes > SLOW_IMPORT_BYTES) this.fetchRest().catch(() => {});
    return facts;
  }

  private async acquire(): Promise<Link> {
    const { idle } = this;
    this.idle = undefined;
    if (idle) return idle;
    const link = this.sandbox.spawn();
    return link.ask<Link>({ type: "load", core: this.core }, (_, answer) => answer(link));
  }

  private release(link: Link): void {
    this.idle?.end();
    this.idle = link;
  }
}
