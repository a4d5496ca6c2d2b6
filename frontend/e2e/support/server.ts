import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export interface Server {
  url: string;
  /** The link, printed at start, that creates the first account. */
  setupLink: string;
  stop(): Promise<void>;
}

/** A path from the repository's root. */
export function fromRoot(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

/** Starts bin/tryout on a free port with an empty data folder, and waits until it can run programs. */
export async function startServer(...flags: string[]): Promise<Server> {
  const data = await mkdtemp(join(tmpdir(), "tryout-e2e-"));
  const child = spawn(fromRoot("bin/tryout"), ["serve", "--addr", "127.0.0.1:0", "--data", data, ...flags]);
  const exited = once(child, "exit");

  let printed = "";
  const setupLink = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk: Buffer) => {
        printed += chunk;
        const link = /(http:\/\/\S+\/setup#[\w.-]+)\s/.exec(printed)?.[1];
        if (link) resolve(link);
      });
    }
    exited.then(() => reject(new Error(`the server exited:\n${printed}`)), reject);
  });
  const url = new URL(setupLink).origin;
  while (!(await fetch(`${url}/healthz`)).ok) await new Promise((resolve) => setTimeout(resolve, 100));

  async function stop() {
    child.kill();
    await exited;
    await rm(data, { recursive: true });
  }
  return { url, setupLink, stop };
}

/** A folder with the bundled problems and the tests' own. */
export async function gatherProblems(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "tryout-problems-"));
  for (const source of ["problems/library", "frontend/e2e/testdata/problems"]) {
    await cp(fromRoot(source), folder, { recursive: true, filter: (path) => !path.endsWith(".go") });
  }
  return folder;
}
