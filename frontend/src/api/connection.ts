import { signal } from "@preact/signals";
import type { Account } from "./account";
import { ApiError, isAboutToken, unreachable } from "./errors";
import type { ClientMessage, RunRequest, ServerMessage } from "./types";

export interface Listener {
  receive(message: ServerMessage): void;
  fail(error: unknown): void;
}

/** One run or submission on the shared socket. */
export interface Channel {
  send(message: Pick<ClientMessage, "type" | "data">): void;
  /** Stops listening. A run that should also stop needs a cancel message first. */
  close(): void;
}

interface Subscription extends Listener {
  request?: RunRequest;
  id?: string;
  seq: number;
  /** What was sent while the server could not yet be told. */
  backlog: ClientMessage[];
  attached: boolean;
}

const RETRY_DELAYS_MS = [100, 250, 500, 1000, 2000, 2000, 2000, 4000, 4000, 8000, 8000];
/** A run that has not begun has nothing to recover, so its user hears of the failure sooner. */
const ATTEMPTS_TO_START = 3;
/** The server acknowledges a run at once. Silence means a socket that died unnoticed, as after a laptop's sleep. */
const SILENCE_MS = 10_000;
/** After a normal close the server would cancel the runs at once. */
const WILL_RETURN = 4000;

/** The page's one WebSocket. It opens on demand, and after a break resumes each run from its last message. */
export class Connection {
  readonly interrupted = signal(false);
  private readonly subscriptions = new Map<string, Subscription>();
  private socket?: WebSocket;
  private authenticatedWith?: string;
  private refs = 0;
  private failures = 0;
  private retry?: ReturnType<typeof setTimeout>;
  private watchdog?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly server: string,
    private readonly account: Account,
  ) {}

  /** Opens the socket ahead of need, so that the first run does not wait for it. */
  prepare(): void {
    if (this.socket) return;
    clearTimeout(this.retry);
    const socket = new WebSocket(`${this.server.replace(/^http/, "ws")}/api/v1/ws`);
    this.socket = socket;
    this.authenticatedWith = undefined;
    socket.onopen = () => this.attachAll();
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.recover();
  }

  /** Starts a run, or follows one that exists. */
  subscribe(target: { request: RunRequest } | { id: string }, listener: Listener): Channel {
    const ref = String(++this.refs);
    const subscription: Subscription = { ...target, ...listener, seq: 0, backlog: [], attached: false };
    this.subscriptions.set(ref, subscription);
    this.expectAnswer();
    this.prepare();
    this.attachAll();
    return {
      send: (message) => {
        if (subscription.attached) this.send({ ...message, ref });
        else subscription.backlog.push({ ...message, ref });
      },
      close: () => this.subscriptions.delete(ref),
    };
  }

  private async attachAll(): Promise<void> {
    const { socket } = this;
    if (socket?.readyState !== WebSocket.OPEN) return;
    // Running needs no identity, so a failure to get one stops nothing.
    const token = await this.account.identify().catch(() => undefined);
    if (socket !== this.socket) return;
    if (token && token !== this.authenticatedWith) this.send({ type: "auth", token });
    this.authenticatedWith = token;

    for (const [ref, subscription] of this.subscriptions) {
      if (subscription.attached) continue;
      subscription.attached = true;
      const { id, request, seq, backlog } = subscription;
      this.send(id ? { type: "watch", ref, id, after: seq } : { type: "run", ref, ...request });
      for (const message of backlog.splice(0)) this.send(message);
    }
    // A resumed run that is waiting for input has nothing to say, so no message will show that all is well.
    if ([...this.subscriptions.values()].every(({ id }) => id)) this.failures = 0;
    this.interrupted.value = false;
  }

  private send(message: ClientMessage): void {
    this.socket?.send(JSON.stringify(message));
  }

  private receive(message: ServerMessage): void {
    clearTimeout(this.watchdog);
    const error = message.error && new ApiError(message.error);
    if (error && !message.ref) this.refused(error);
    const subscription = this.subscriptions.get(message.ref ?? "");
    if (!message.ref || !subscription) return;
    this.failures = 0;
    if (error) {
      this.failWhere((each) => each === subscription, error);
      return;
    }
    subscription.id = message.id ?? subscription.id;
    subscription.seq = message.seq ?? subscription.seq;
    if (message.type === "verdict") this.subscriptions.delete(message.ref);
    subscription.receive(message);
  }

  /** An error about the socket itself. */
  private refused(error: ApiError): void {
    if (isAboutToken(error) && this.authenticatedWith) this.account.refused(this.authenticatedWith).catch(() => {});
    else this.failWhere(() => true, error);
  }

  private expectAnswer(): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.recover(), SILENCE_MS);
  }

  private recover(): void {
    clearTimeout(this.watchdog);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close(WILL_RETURN);
    this.socket = undefined;
    for (const subscription of this.subscriptions.values()) subscription.attached = false;

    const delay = RETRY_DELAYS_MS[this.failures++];
    this.failWhere(({ id }) => delay === undefined || (!id && this.failures >= ATTEMPTS_TO_START), unreachable());
    this.interrupted.value = this.subscriptions.size > 0;
    if (this.subscriptions.size > 0) this.retry = setTimeout(() => this.prepare(), delay);
    else this.failures = 0;
  }

  private failWhere(doomed: (subscription: Subscription) => boolean, error: ApiError): void {
    for (const [ref, subscription] of this.subscriptions) {
      if (!doomed(subscription)) continue;
      this.subscriptions.delete(ref);
      subscription.fail(error);
    }
  }
}
