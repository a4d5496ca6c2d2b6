import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { fromRoot } from "./server";

export interface Cluster {
  /** For `tryout serve`. */
  flags: string[];
  addWorker(name: string, ...flags: string[]): ChildProcess;
  stop(): Promise<void>;
}

/** Starts the nats-server that go.mod names, on a free port. */
export async function startCluster(): Promise<Cluster> {
  const folder = await mkdtemp(join(tmpdir(), "tryout-nats-"));
  // Go does not link again a program that it finds up to date.
  const program = fromRoot("frontend/node_modules/.cache/nats-server");
  await promisify(execFile)("go", ["build", "-o", program, "github.com/nats-io/nats-server/v2"], {
    cwd: fromRoot("."),
  });

  const stops: (() => Promise<unknown>)[] = [];
  function keep<Child extends ChildProcess>(child: Child): Child {
    const exited = once(child, "exit");
    stops.unshift(() => {
      child.kill();
      return exited;
    });
    return child;
  }
  const nats = keep(spawn(program, ["--jetstream", "--store_dir", folder, "--addr", "127.0.0.1", "--port", "-1"]));
  let printed = "";
  const address = await new Promise<string>((resolve, reject) => {
    nats.stderr.on("data", (chunk: Buffer) => {
      printed += chunk;
      const found = /client connections on (\S+)\s/.exec(printed)?.[1];
      if (found) resolve(found);
    });
    nats.on("exit", () => reject(new Error(`nats-server exited:\n${printed}`)));
  });

  const flags = ["--nats", `nats://${address}`];
  return {
    flags,
    addWorker(name, ...more) {
      return keep(
        spawn(fromRoot("bin/tryout"), ["worker", "--worker-name", name, ...flags, ...more], { stdio: "ignore" }),
      );
    },
    async stop() {
      for (const stop of stops) await stop();
      await rm(folder, { recursive: true });
    },
  };
}
