import type { Client } from "../api/client";
import type { Channel, Listener } from "../api/connection";
import { hasCode } from "../api/errors";
import type { RunRequest, ServerMessage } from "../api/types";
import { type Control, Controls } from "./controls";
import type { Judge } from "./engine";
import { type Judges, judgesOf } from "./judges";
import { t } from "./messages";
import { Once } from "./once";
import { StandaloneClient } from "./standalone";
import { unjudged } from "./verdict";

/** Where a run is. It is "loading" while it has to wait for its interpreter, there being no server. */
export type Place = "server" | "browser" | "loading";

/** Only a program that is run for its own output. Whatever is judged stays on the server. */
export function mayLeaveServer({ language, files, problem, tests, limits, mode }: RunRequest): boolean {
  return !!files && !problem && !tests && !limits && (!mode || (mode === "trace" && language === "python"));
}

/**
 * A free run that goes where it can: to this browser if its guest is at hand, to the server if it needs more,
 * and back if there is no server. It may start three times, and looks like one run.
 */
export class Route implements Channel {
  private readonly controls = new Controls();
  private readonly shown = { stdout: new Once(), stderr: new Once() };
  private running = false;
  private closed = false;
  private remote?: Channel;
  private readonly judges: Judges;

  constructor(
    private readonly client: Client,
    private readonly request: RunRequest,
    private readonly listener: Listener & { move(place: Place): void },
  ) {
    this.judges = judgesOf(client);
    this.travel().catch((error: unknown) => this.closed || listener.fail(error));
  }

  send(control: Control): void {
    this.controls.send(control);
  }

  close(): void {
    this.closed = true;
    this.remote?.close();
  }

  private async travel(): Promise<void> {
    const language = this.request.language ?? "";
    if (this.client instanceof StandaloneClient) {
      const judge = await this.awaitJudge(language).catch(() => Promise.reject(new Error(t.notLoaded)));
      return judge ? this.here(judge, true) : this.cancel();
    }

    const judge = await this.judges.atHand(language);
    try {
      if (judge) return await this.here(judge, false);
    } catch {
      // Whatever the browser could not do, the server can, or can say why not.
    }
    if (this.controls.stopped) return this.cancel();
    try {
      await this.there();
    } catch (error) {
      const lastResort = hasCode(error, "unreachable") && (judge ?? (await this.judges.atHand(language)));
      if (!lastResort) throw error;
      await this.here(lastResort, true);
    }
  }

  /** Gives up when the run is stopped. */
  private awaitJudge(language: string): Promise<Judge | undefined> {
    this.listener.move("loading");
    return new Promise((resolve, reject) => {
      this.controls.attach(({ type }) => type === "cancel" && resolve(undefined));
      this.judges.load(language).then(resolve, reject);
    });
  }

  private async here(judge: Judge, alone: boolean): Promise<void> {
    this.listener.move("browser");
    const { request, controls } = this;
    const result = await judge.run({ request, controls, alone, tell: (message) => this.tell(message) });
    this.tell({ type: "verdict", result });
  }

  private there(): Promise<void> {
    this.listener.move("server");
    this.startOver();
    return new Promise((resolve, fail) => {
      const receive = (message: ServerMessage) => {
        this.tell(message, true);
        if (message.result) resolve();
      };
      const remote = this.client.connection.subscribe({ request: this.request }, { receive, fail });
      this.remote = remote;
      this.controls.attach((control) => remote.send(control));
    });
  }

  private cancel(): void {
    this.tell({ type: "verdict", result: unjudged("CANCELLED") });
  }

  private startOver(): void {
    this.shown.stdout.restart();
    this.shown.stderr.restart();
  }

  private tell(message: ServerMessage, fromServer = false): void {
    const { status, stream, data } = message;
    if (status === "compiling" && !fromServer) this.startOver();
    if (this.closed) return;
    this.running ||= status === "running";
    this.listener.receive({
      ...message,
      // Going back to an earlier phase would take the prompt from under the person's hands.
      status: status && this.running ? "running" : status,
      data: data && this.shown[stream === "stderr" ? "stderr" : "stdout"].fresh(data),
    });
  }
}
