import { batch, computed, signal } from "@preact/signals";
import type { Client } from "../api/client";
import type { Channel, Listener } from "../api/connection";
import type {
  Case,
  File,
  Phase,
  RunRequest,
  ServerMessage,
  Submission,
  SubmissionRequest,
  Verdict,
} from "../api/types";
import { mayLeaveServer, type Place, Route } from "../browser/route";
import { findMarks } from "../console/diagnostics";
import { type Block, type Stream, Transcript } from "../console/transcript";
import { paced } from "./pacer";

export type Task = { run: RunRequest } | { submit: SubmissionRequest } | { watch: string };

export interface RunOptions {
  /** Rewrites what the program and its compiler say about the source. */
  rewrite?(text: string): string;
  onVerdict?(verdict: Verdict): void;
  /** Lets a free run happen in the browser. */
  portable?: boolean;
}

/** The live state of one free run, test run or submission. */
export class Run {
  readonly phase = signal<Phase>("pending");
  readonly position = signal(0);
  readonly noWorker = signal(false);
  /** A submission is held until the reviewer works again. */
  readonly delayed = signal(false);
  readonly total = signal(0);
  /** The steps that a comparison has behind it. */
  readonly done = signal(0);
  readonly cases = signal<readonly Case[]>([]);
  readonly verdict = signal<Verdict | undefined>(undefined);
  readonly error = signal<unknown>(undefined);
  readonly active = computed(() => !this.verdict.value && !this.error.value);

  readonly transcript = new Transcript();
  readonly output = signal<readonly Block[]>([]);
  /** The server stopped streaming the output before the program stopped writing. */
  readonly outputCut = signal(false);
  readonly inputOpen = signal(false);

  readonly files: readonly File[];
  /** Whether the program has tests to pass, and so no console. */
  readonly judged: boolean;
  /** Errors and warnings by file name. */
  readonly marks = computed(() => this.findMarks());

  /** Set only for a run that may happen in the browser. */
  readonly place = signal<Place | undefined>(undefined);

  /** The server's name for it, once the server has it. */
  id?: string;

  private channel?: Channel;
  private readonly requestDraw = paced(() => this.draw());
  private readonly received = new Map<string, Case>();
  /** Drawing every tile anew for each case would take time in the square of their number. */
  private readonly requestTiles = paced(() => {
    if (!this.verdict.peek()) this.cases.value = [...this.received.values()];
  });

  constructor(
    private readonly client: Client,
    readonly task: Task,
    private readonly options: RunOptions = {},
  ) {
    const source = "run" in task ? task.run : "submit" in task ? task.submit : {};
    this.files = source.files ?? [];
    this.judged = !("run" in task) || !!task.run.problem || !!task.run.tests;
    this.inputOpen.value = "run" in task && !this.judged && task.run.stdin === undefined;

    if ("run" in task && options.portable && mayLeaveServer(task.run)) this.route(task.run);
    else if ("run" in task) this.follow({ request: task.run });
    else if ("watch" in task) this.follow({ id: task.watch });
    else this.submit(task.submit).catch((error: unknown) => this.fail(error));
  }

  get interrupted(): boolean {
    return this.active.value && this.place.value !== "browser" && this.client.connection.interrupted.value;
  }

  type(text: string): void {
    this.write("stdin", text);
    this.channel?.send({ type: "stdin", data: text });
  }

  endInput(): void {
    this.inputOpen.value = false;
    this.channel?.send({ type: "eof" });
  }

  stop(): void {
    this.channel?.send({ type: "cancel" });
  }

  /** Nobody is looking any more. A run is stopped; a submission goes on to its verdict. */
  abandon(): void {
    if (!("run" in this.task) || !this.active.peek()) return;
    this.stop();
    this.channel?.close();
  }

  private async submit(request: SubmissionRequest): Promise<void> {
    await this.client.account.identify();
    const { run_id } = await this.client.post<Submission>("submissions", request);
    this.follow({ id: run_id });
  }

  private follow(target: { request: RunRequest } | { id: string }): void {
    this.channel = this.client.connection.subscribe(target, this.listener());
  }

  private route(request: RunRequest): void {
    const move = (place: Place) => {
      this.place.value = place;
    };
    this.channel = new Route(this.client, request, { ...this.listener(), move });
  }

  private listener(): Listener {
    return { receive: (message) => batch(() => this.receive(message)), fail: (error) => this.fail(error) };
  }

  private receive(message: ServerMessage): void {
    this.id = message.id ?? this.id;
    if (message.status) {
      this.phase.value = message.status;
      this.position.value = message.position ?? 0;
      this.noWorker.value = !!message.no_worker;
      this.delayed.value = !!message.delayed;
      this.done.value = message.done ?? 0;
      this.total.value = message.total ?? this.total.peek();
    }
    if (message.data) this.write(message.stream === "stderr" ? "stderr" : "stdout", message.data);
    if (message.truncated) this.outputCut.value = true;
    if (message.case) this.addCase(message.case);
    if (message.result) this.finish(message.result);
  }

  /** A submission is replayed from its start after a break, so a case may come twice. */
  private addCase(added: Case): void {
    this.received.set(JSON.stringify([added.group, added.name]), added);
    this.requestTiles();
  }

  private finish(result: Verdict): void {
    const cases = result.cases.map((each) => ({ ...each, stderr: this.rewrite(each.stderr) }));
    this.verdict.value = { ...result, cases, compile_output: this.rewrite(result.compile_output) };
    this.cases.value = cases;
    this.inputOpen.value = false;
    this.draw();
    this.options.onVerdict?.(result);
  }

  private fail(error: unknown): void {
    // The server may have refused only some input, and still be running the program.
    this.abandon();
    this.error.value = error;
    this.inputOpen.value = false;
  }

  private write(stream: Stream, data: string): void {
    this.transcript.write(stream, stream === "stderr" ? this.rewrite(data) : data);
    this.requestDraw();
  }

  private draw(): void {
    this.output.value = [...this.transcript.blocks];
  }

  private rewrite(text: string): string {
    return this.options.rewrite?.(text) ?? text;
  }

  private findMarks() {
    const verdict = this.verdict.value;
    const crash = verdict?.cases.find(({ status, stderr }) => status === "RE" && stderr);
    // A Verdict keeps the start of a long text, and a stack trace is at the end.
    const trace = crash && (this.judged ? crash.stderr : this.transcript.text("stderr"));
    return findMarks([verdict?.compile_output, trace].join("\n"), this.files);
  }
}
