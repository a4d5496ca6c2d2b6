// A free run from source to Verdict, as problems/judge does it. Limits, statuses and messages come from the manifest.
import type {
  BrowserLanguage,
  BrowserManifest,
  BrowserRules,
  Case,
  Image,
  RunRequest,
  ServerMessage,
  Verdict,
} from "../api/types";
import { DRAWING_FILE, readDrawing, readTrace, TRACE_ARGUMENTS, TRACE_FILE } from "../trace/recording";
import type { Controls } from "./controls";
import { Excerpt } from "./excerpt";
import { encode, type Guest } from "./guest";
import { extensionOf, layOut } from "./layout";
import { t } from "./messages";
import type { Facts, WorkFile } from "./protocol";
import { unjudged } from "./verdict";

const BYTECODE = ".bytecode";

export interface Attempt {
  request: RunRequest;
  controls: Controls;
  tell(message: ServerMessage): void;
  /** No server can take the run over, so whatever comes of it here stands. */
  alone: boolean;
}

/** Runs one language's programs in this browser. */
export class Judge {
  constructor(
    private readonly guest: Guest,
    private readonly language: BrowserLanguage,
    private readonly manifest: BrowserManifest,
  ) {}

  /** Throws, in words for the visitor, if the run needs a server. */
  async run(attempt: Attempt): Promise<Verdict> {
    const { request, controls, tell, alone } = attempt;
    const { guest, language, manifest } = this;
    const layout = layOut(request.files ?? [], language, manifest);
    if (!layout) throw new Error(t.unfit(manifest.source_files, manifest.source_bytes >> 10));
    const [live, traced] = [request.stdin === undefined, request.mode === "trace"];
    const rules = manifest.rules.find((each) => each.live === live && each.traced === traced) as BrowserRules;
    const { limits } = rules;

    tell({ type: "status", status: "compiling" });
    const said = new Excerpt(manifest.kept_bytes);
    const args = [language.guest, "--compile", ...layout.sources];
    const compiled = await guest.run(
      { args, files: layout.files, stdin: encode(""), stopOnLack: false, collect: [BYTECODE], limits },
      controls,
      ({ data }) => said.write(data),
    );
    if (compiled.stop === "cancelled") return unjudged("CANCELLED");
    if (compiled.stop === "missing library") return this.againWithRest(attempt);
    if (compiled.stop !== "exited") throw new Error(t.needsServer);
    if (compiled.exitCode !== 0 && language.host_syntax && !alone) throw new Error(t.needsServer);
    if (compiled.exitCode !== 0) return unjudged("CE", said.text());

    tell({ type: "status", status: "running", total: 1 });
    const streams = { stdout: new Excerpt(manifest.kept_bytes), stderr: new Excerpt(manifest.kept_bytes) };
    const facts = await guest.run(
      {
        args: [language.guest, ...(traced ? TRACE_ARGUMENTS : []), layout.sources[0]],
        files: traced ? layout.files : [...layout.files, ...compiled.files],
        stdin: request.stdin === undefined ? undefined : encode(request.stdin),
        stopOnLack: !alone,
        collect: [...Object.keys(manifest.image_types), DRAWING_FILE, TRACE_FILE],
        limits,
      },
      controls,
      ({ stream, data }) => tell({ type: "output", stream, data: streams[stream].write(data) }),
    );
    if (facts.stop === "missing library") return this.againWithRest(attempt);
    if (facts.stop === "cannot wait") throw new Error(t.cannotWait);
    if (!alone && !(facts.stop in rules.endings)) throw new Error(t.needsServer);
    for (const [stream, excerpt] of Object.entries(streams)) tell({ type: "output", stream, data: excerpt.write() });

    const { images, leftOut } = this.images(facts.files, layout.files);
    const recorded = (file: string) => new TextDecoder().decode(facts.files.find(({ name }) => name === file)?.content);
    const drawing = readDrawing(recorded(DRAWING_FILE));
    const only: Case = {
      name: "1",
      ...this.ending(facts, rules, streams.stderr),
      engine: "wasm",
      time_ms: Math.round(facts.cpuMs * 100) / 100,
      memory_kb: facts.memory / 1024,
      exit_code: facts.exitCode,
      stdout: streams.stdout.text(),
      stderr: streams.stderr.text().replaceAll("/box/", ""),
      ...((streams.stdout.cut || streams.stderr.cut) && { truncated: true }),
      ...(images.length > 0 && { images }),
      ...(drawing && { drawing }),
    };
    if (leftOut) only.message ||= this.manifest.images_left_out;
    const { status, time_ms, memory_kb, message } = only;
    const passed = status === "OK" ? 1 : 0;
    const verdict = { ...unjudged(status, said.text()), passed, total: 1, time_ms, memory_kb, message, cases: [only] };
    return traced ? { ...verdict, trace: readTrace(recorded(TRACE_FILE)) } : verdict;
  }

  /** With a server at hand, the run does not wait for the download that the guest has begun. */
  private async againWithRest(attempt: Attempt): Promise<Verdict> {
    if (!attempt.alone) throw new Error(t.needsServer);
    await this.guest.fetchRest().catch(() => Promise.reject(new Error(t.libraryOffline)));
    return this.run(attempt);
  }

  private ending(facts: Facts, { endings }: BrowserRules, stderr: Excerpt): Pick<Case, "status" | "message"> {
    if (facts.stop === "exited" && facts.exitCode === 0) return { status: "OK", message: "" };
    const { status, message } = endings[facts.stop] ?? { status: "RE", message: t.tooDeep };
    const outOfMemory = endings["memory limit"];
    if (status === "RE" && outOfMemory && stderr.mentions(this.language.out_of_memory)) return outOfMemory;
    if (status === "RE" && facts.lacks) return { status, message: t.lacks(facts.lacks) };
    return { status, message: message.replace("{code}", String(facts.exitCode)).replace("{detail}", facts.detail) };
  }

  /** The pictures that the program did not come with, as far as they fit. */
  private images(collected: WorkFile[], given: WorkFile[]): { images: Image[]; leftOut: boolean } {
    const images: Image[] = [];
    let leftOut = false;
    let room = this.manifest.image_bytes;
    for (const { name, content } of collected) {
      const media_type = this.manifest.image_types[extensionOf(name)];
      const old = given.some((own) => own.name === name && own.content.length === content.length);
      if (!media_type || old || content.length === 0) continue;
      if (content.length > room || images.length === this.manifest.max_images) {
        leftOut = true;
        continue;
      }
      images.push({ name, media_type, data: btoa(Array.from(content, (byte) => String.fromCharCode(byte)).join("")) });
      room -= content.length;
    }
    return { images, leftOut };
  }
}
