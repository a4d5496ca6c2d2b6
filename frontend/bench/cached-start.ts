// Times a page that prints from Python, from the start of its navigation: with an exported embed, and with Pyodide.
// Both come from one static host that lets everything be cached, into one browser profile on disk.
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/support/browser";

/** The first visits fill the caches, those of compiled code included. */
const WARM_UPS = 3;
const VISITS = 7;

const [exported] = process.argv.slice(2);
if (!exported) throw new Error("usage: cached-start EXPORT_FOLDER");

const PROGRAM = "print(6 * 7)";
const pages: Record<string, string> = {
  tryout: `<try-out lang="python"><pre>${PROGRAM}</pre></try-out><script src="/tryout/embed.js"></script><script>
    const root = document.querySelector("try-out").shadowRoot;
    window.shown = new Promise((resolve) => new MutationObserver(() => {
      if (root.querySelector("[role=log]")?.textContent.includes("42")) resolve(performance.now());
    }).observe(root, { childList: true, characterData: true, subtree: true }));
    root.querySelector(".idle-run").click();</script>`,
  pyodide: `<pre></pre><script>window.shown = import("/pyodide/pyodide.mjs").then(({ loadPyodide }) => new Promise((resolve) => {
    const stdout = (line) => resolve((document.querySelector("pre").append(line), performance.now()));
    loadPyodide({ stdout }).then((python) => python.runPython("${PROGRAM}"));
  }));</script>`,
};
const folders: Record<string, string> = { tryout: exported, pyodide: "node_modules/pyodide" };
const mediaTypes: Record<string, string> = {
  "": "text/html",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

const host = createServer(async (request, response) => {
  const [, name = "", ...path] = new URL(request.url ?? "", "http://localhost").pathname.split("/");
  const body = path.length > 0 ? await readFile(join(folders[name] ?? exported, ...path)).catch(() => "") : pages[name];
  const type = mediaTypes[extname(path.join("/"))] ?? "application/octet-stream";
  response.writeHead(body ? 200 : 404, { "Content-Type": type, "Cache-Control": "max-age=3600" }).end(body);
});
await once(host.listen(0, "127.0.0.1"), "listening");
const profile = await mkdtemp(join(tmpdir(), "tryout-bench-"));
const browser = await chromium.launchPersistentContext(profile, launchOptions());
try {
  const times = new Map(Object.keys(pages).map((name) => [name, [] as number[]]));
  for (let visit = 0; visit < WARM_UPS + VISITS; visit++) {
    for (const [name, samples] of times) {
      const page = await browser.newPage();
      await page.goto(`http://localhost:${(host.address() as AddressInfo).port}/${name}`);
      const elapsed = await page.evaluate<number>("window.shown");
      if (visit >= WARM_UPS) samples.push(elapsed);
      // The browser stores what it has compiled a moment later.
      else await page.waitForTimeout(2000);
      await page.close();
    }
  }
  const median = (samples: number[]) => samples.toSorted((a, b) => a - b)[VISITS >> 1];
  console.log(JSON.stringify(Object.fromEntries([...times].map(([name, samples]) => [`${name}_ms`, median(samples)]))));
} finally {
  await browser.close();
  host.close();
  await rm(profile, { recursive: true });
}
