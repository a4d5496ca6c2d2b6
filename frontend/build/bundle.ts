import { relative, sep } from "node:path";
import { build, type Metafile } from "esbuild";
import { bundleSandbox } from "./sandbox";
import { bundleScript, common, hashedName } from "./script";

/** The hashed files, and the addresses that each page needs from among them. */
export interface Assets {
  files: Map<string, string | Uint8Array>;
  app: Record<"script" | "style" | "theme" | "icon" | "preloads", string>;
  frame: Record<"script" | "style" | "icon", string>;
  lti: Record<"script" | "style" | "icon", string>;
  embed: Record<"runtime" | "styles", string>;
  /** What runs in the browser need by name. */
  browser: Record<"frame" | "decoder", string>;
  /** All the files that the embed may load. */
  embedFiles: string[];
}

const entries = {
  app: "src/app/main.tsx",
  icon: "src/app/icon.svg",
  runtime: "src/embed/runtime.tsx",
  frame: "src/embed/frame.ts",
  lti: "src/lti/main.tsx",
};

function bundleModules(entryPoints: Record<string, string>, sandbox: { names: unknown }) {
  return build({
    ...common,
    entryPoints,
    format: "esm",
    splitting: true,
    metafile: true,
    outdir: "assets",
    define: { BROWSER_ASSETS: JSON.stringify(sandbox.names) },
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    // Every browser that the application runs in reads WOFF2.
    loader: { ".woff2": "file", ".woff": "empty", ".ttf": "empty", ".svg": "copy" },
  });
}

export async function bundleAssets(): Promise<Assets> {
  const sandbox = await bundleSandbox();
  // The embed is split by itself: sharing with every page of the site would cut its start into dozens of requests.
  const { runtime: embedEntry, ...siteEntries } = entries;
  const [site, embed] = await Promise.all([
    bundleModules(siteEntries, sandbox),
    bundleModules({ runtime: embedEntry }, sandbox),
  ]);
  const outputFiles = [...site.outputFiles, ...embed.outputFiles];
  const metafile = { inputs: {}, outputs: { ...site.metafile.outputs, ...embed.metafile.outputs } };
  const outputs = new Map(outputFiles.map((file) => [relative(".", file.path).replaceAll(sep, "/"), file]));
  const [app, runtime, frame] = [entries.app, entries.runtime, entries.frame].map((entry) => outputOf(metafile, entry));
  const lti = outputOf(metafile, entries.lti);
  if (!app?.style || !runtime?.style || !frame?.style || !lti.style)
    throw new Error("an entry point has no style sheet");

  // An entry's style sheet already holds those of its lazy chunks.
  const files: Assets["files"] = new Map(sandbox.files);
  for (const [name, file] of outputs) {
    if (!name.endsWith(".css") || [app.style, frame.style, lti.style].includes(name)) files.set(name, file.contents);
  }

  // The embed's styles travel as a module, so that a host page's style-src has nothing to refuse.
  const stylesModule = `export default ${JSON.stringify(outputs.get(runtime.style)?.text)}`;
  const styles = `assets/${hashedName("styles", stylesModule, "js")}`;
  files.set(styles, stylesModule);

  // Built apart, because a classic script cannot import the helpers that the other entries share.
  const themeScript = await bundleScript("src/app/first-paint.ts");
  const theme = `assets/${hashedName("theme", themeScript, "js")}`;
  files.set(theme, themeScript);

  const icon = outputOf(metafile, entries.icon).path;
  const preloads = app.imports.map((path) => `<link rel="modulepreload" href="/${path}">`).join("");
  return {
    files,
    app: { script: app.path, style: app.style, theme, icon, preloads },
    frame: { script: frame.path, style: frame.style, icon },
    lti: { script: lti.path, style: lti.style, icon },
    embed: { runtime: runtime.path, styles },
    browser: sandbox.names,
    embedFiles: [...closureOf(metafile, runtime.path), styles, ...sandbox.files.keys()],
  };
}

function outputOf(metafile: Metafile, entry: string) {
  for (const [path, output] of Object.entries(metafile.outputs)) {
    const copied = path.endsWith(".svg") && entry in output.inputs;
    if (output.entryPoint !== entry && !copied) continue;
    const imports = output.imports.filter(({ kind }) => kind === "import-statement").map((chunk) => chunk.path);
    return { path, style: output.cssBundle, imports };
  }
  throw new Error(`the build has no output for ${entry}`);
}

/** An output with all that it imports, at once or later. */
function closureOf(metafile: Metafile, entry: string): Set<string> {
  const found = new Set([entry]);
  for (const name of found) for (const { path } of metafile.outputs[name]?.imports ?? []) found.add(path);
  return found;
}

/** Builds embed.js, a classic script that imports the rest on first use. A standalone one expects no server. */
export function bundleLoader({ embed, browser }: Assets, standalone: boolean): Promise<string> {
  return bundleScript("src/embed/loader/main.ts", {
    EMBED_ASSETS: JSON.stringify(embed),
    BROWSER_ASSETS: JSON.stringify(browser),
    STANDALONE: String(standalone),
  });
}
