import type { Order, Report } from "./protocol";

/** A browser says nothing when a policy refuses a frame or a worker dies, so silence is the only sign. */
const SILENCE_MS = 20_000;

/** The hidden frame in which workers are made. See frame.ts. */
export class Sandbox {
  private constructor(private readonly frame: HTMLIFrameElement) {}

  static open(address: URL): Promise<Sandbox> {
    const frame = document.createElement("iframe");
    frame.sandbox.add("allow-scripts");
    frame.style.display = "none";
    frame.src = address.href;
    const listening = new AbortController();
    return new Promise<Sandbox>((resolve, reject) => {
      const timer = setTimeout(() => {
        frame.remove();
        reject(new Error(`${address} did not load in a frame`));
      }, SILENCE_MS);
      const greeted = ({ source }: MessageEvent) => {
        if (source !== frame.contentWindow) return;
        clearTimeout(timer);
        resolve(new Sandbox(frame));
      };
      addEventListener("message", greeted, { signal: listening.signal });
      // Not in the body, which documentation sites replace as the reader moves about.
      document.documentElement.append(frame);
    }).finally(() => listening.abort());
  }

  spawn(): Link {
    const [orders, leash] = [new MessageChannel(), new MessageChannel()];
    this.frame.contentWindow?.postMessage(undefined, "*", [orders.port2, leash.port2]);
    return new Link(orders.port1, leash.port1);
  }
}

/** The page's end of one worker. */
export class Link {
  constructor(
    private readonly port: MessagePort,
    private readonly leash: MessagePort,
  ) {}

  send(order: Order): void {
    this.port.postMessage(order);
  }

  /** Gives an order, and passes on each report until the listener settles the answer. A worker that fails is ended. */
  ask<T>(order: Order, listen: (report: Report, answer: (value: T) => void) => void): Promise<T> {
    return new Promise((resolve, reject) => {
      const fail = (message: string) => {
        this.end();
        reject(new Error(message));
      };
      const timer = setTimeout(() => fail("the worker does not answer"), SILENCE_MS);
      this.port.onmessage = ({ data: report }: MessageEvent<Report>) => {
        clearTimeout(timer);
        if (report.type === "failed") fail(report.message);
        else listen(report, resolve);
      };
      this.send(order);
    });
  }

  end(): void {
    this.leash.postMessage(undefined);
    this.port.close();
  }
}
