import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { bundleScript, hashedName } from "./script";

/** Builds what src/browser/engine.ts loads by address: the frame, with its worker inside, and the Brotli decoder. */
export async function bundleSandbox() {
  // The decoder's glue mentions import.meta only where it would fetch its own module.
  const worker = await bundleScript("src/browser/worker/main.ts", { "import.meta.url": '""' });
  const script = await bundleScript("src/browser/frame.ts", { WORKER_SOURCE: JSON.stringify(worker) });
  const frame = (await readFile("src/browser/frame.html", "utf8"))
    .replace("{{hash}}", `sha256-${createHash("sha256").update(script).digest("base64")}`)
    .replace("{{script}}", () => script);
  // The page inflates it, since a static host may compress nothing.
  const module = await readFile(createRequire(import.meta.url).resolve("brotli-dec-wasm/web/bg.wasm"));
  const decoder = gzipSync(module, { level: 9 });

  const names = { frame: hashedName("sandbox", frame, "html"), decoder: hashedName("brotli", decoder, "bin") };
  const files = new Map<string, string | Uint8Array>([
    [`assets/${names.frame}`, frame],
    [`assets/${names.decoder}`, decoder],
  ]);
  return { names, files };
}
