import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Locator, Page } from "@playwright/test";
import type { File, Verdict } from "../../src/api/types";
import { button, status } from "./actions";
import { test as base, expect } from "./fixtures";
import { Site } from "./network";
import { fromRoot, type Server, startServer } from "./server";

/** Small enough to be reached quickly, on the exported site and on the servers that it is compared with. */
export const LIMITS = ["--run-memory-mb=96", "--output-mb=1", "--disk-mb=2", "--runs-per-minute=1000"];

export async function exportEmbed(folder: string, ...flags: string[]): Promise<void> {
  await promisify(execFile)(fromRoot("bin/tryout"), ["export-embed", folder, ...flags]);
}

interface Fixtures {
  /** A static host that sends no special header, with an export in its folder /tryout. */
  staticSite: Site;
  /** A server with browser runs on, which the test may stop. */
  ownServer: Server;
}

export const test = base.extend<Fixtures, { exported: string }>({
  exported: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern for dependencies
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), "tryout-export-"));
      await exportEmbed(join(folder, "tryout"), ...LIMITS.slice(0, -1));
      await use(folder);
      await rm(folder, { recursive: true });
    },
    // The first export on a machine compresses the guests.
    { scope: "worker", timeout: 600_000 },
  ],

  async staticSite({ exported }, use) {
    const site = new Site();
    site.folder = exported;
    await site.start();
    await use(site);
    site.stop();
  },

  // It finds in the cache what the export has packed.
  async ownServer({ exported: _ }, use) {
    const server = await startServer(...LIMITS);
    const offered = async () => (await (await fetch(`${server.url}/api/v1/browser`)).json()).languages.length;
    await expect.poll(offered).toBe(2);
    let stopping: Promise<void> | undefined;
    const stop = () => (stopping ??= server.stop());
    await use({ ...server, stop });
    await stop();
  },
});

export interface Sample {
  language: string;
  files: File[];
  stdin?: string;
}

/** Adds a snippet to a page that has embed.js, presses its Run, and returns it with its Verdict to come. */
export async function startSnippet(
  page: Page,
  sample: Sample,
): Promise<{ snippet: Locator; verdict: () => Promise<Verdict> }> {
  const index = await page.evaluate(({ language, files, stdin }) => {
    const element = document.createElement("try-out");
    element.setAttribute("lang", language);
    if (stdin !== undefined) element.setAttribute("stdin", stdin);
    for (const { name, content } of files) {
      const block = element.appendChild(document.createElement("pre"));
      block.dataset.file = name;
      block.textContent = content;
    }
    const verdict = new Promise((resolve) =>
      element.addEventListener("tryout:verdict", (event) => resolve((event as CustomEvent).detail)),
    );
    document.querySelector("main")?.append(Object.assign(element, { verdict }));
    return document.querySelectorAll("try-out").length - 1;
  }, sample);
  const snippet = page.locator("try-out").nth(index);
  await button(snippet, "Run").dispatchEvent("click");
  return { snippet, verdict: () => snippet.evaluate((element) => Reflect.get(element, "verdict")) };
}

export const python = (content: string, stdin?: string): Sample => ({
  language: "python",
  files: [{ name: "main.py", content }],
  stdin,
});
export const javascript = (content: string, stdin?: string): Sample => ({
  language: "javascript",
  files: [{ name: "main.js", content }],
  stdin,
});

export const place = (scope: Page | Locator) => scope.locator(".whereabouts");

/** Presses Run until it is the browser that runs the program. */
export async function awaitBrowser(scope: Page | Locator): Promise<void> {
  await expect(async () => {
    await button(scope, "Run").click();
    await expect(status(scope, "Finished")).toBeVisible();
    await expect(place(scope)).toHaveText("in your browser", { timeout: 100 });
  }).toPass({ intervals: [200] });
}

/** Makes the page's workers those of a browser that cannot suspend a guest. */
export async function withoutSuspending(page: Page): Promise<void> {
  await page.addInitScript(`
    delete WebAssembly.Suspending;
    if (origin === "null") Blob = class extends Blob {
      constructor(parts, options) { super(["delete WebAssembly.Suspending;", ...parts], options); }
    };`);
}

/** Waits for what shows traces and drawings, which a page fetches a moment after Python. */
export async function awaitViewers(page: Page): Promise<void> {
  const fetched = () =>
    page.evaluate(async () => {
      const names = performance.getEntriesByType("resource").map(({ name }) => name);
      const viewers = new Set(names.filter((name) => /\/(Player|Stepper|highlight)-\w+\.js$/.test(name)));
      await Promise.all([...viewers].map((name) => import(name)));
      return viewers.size;
    });
  await expect.poll(fetched).toBe(3);
}
