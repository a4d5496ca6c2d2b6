// Builds the application, the embed and their pages into dist/, where the Go package embeds them.
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { bundleAssets, bundleLoader } from "./bundle";

const LOADER_BUDGET = 10_000;

async function emit(name: string, content: string | Uint8Array): Promise<void> {
  const path = join("dist", name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
  if (!/\.(js|css)$/.test(name)) return;
  await writeFile(`${path}.gz`, gzipSync(content, { level: 9 }));
  await writeFile(`${path}.br`, brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
}

async function emitPage(source: string, slots: Record<string, string>): Promise<void> {
  const html = await readFile(source, "utf8");
  await emit(
    basename(source),
    html.replace(/\{\{(\w+)\}\}/g, (slot, name: string) => slots[name] ?? slot),
  );
}

const assets = await bundleAssets();
const loader = await bundleLoader(assets, false);
const loaderSize = gzipSync(loader).length;
if (loaderSize > LOADER_BUDGET) {
  throw new Error(`embed.js is ${loaderSize} bytes gzipped, over its budget of ${LOADER_BUDGET}`);
}

for (const name of await readdir("dist")) {
  if (name !== ".gitignore") await rm(join("dist", name), { recursive: true });
}
for (const [name, content] of assets.files) await emit(name, content);
await emit("embed.js", loader);
// What `tryout export-embed` writes, with the file that each comes from.
await emit("standalone.js", await bundleLoader(assets, true));
const exported = Object.fromEntries(assets.embedFiles.map((name) => [name, name]));
await emit("standalone.json", JSON.stringify({ ...exported, "embed.js": "standalone.js" }));
await emitPage("src/embed/frame.html", assets.frame);
await emitPage("src/lti/lti.html", assets.lti);
// Last, because make takes it as the sign of a whole build.
await emitPage("src/app/index.html", assets.app);
console.log(`Built the front end: ${assets.files.size} assets, embed.js ${loaderSize} bytes gzipped`);
