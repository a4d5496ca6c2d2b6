import { createHash } from "node:crypto";
import { type BuildOptions, build } from "esbuild";

export const common = {
  bundle: true,
  minify: true,
  write: false,
  charset: "utf8",
  target: ["chrome123", "firefox125", "safari17.5"],
} satisfies BuildOptions;

/** Builds one classic script, in which a style sheet is text. */
export async function bundleScript(entry: string, define: Record<string, string> = {}): Promise<string> {
  const { outputFiles } = await build({
    ...common,
    entryPoints: [entry],
    format: "iife",
    loader: { ".css": "text" },
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

export function hashedName(name: string, content: string | Uint8Array, extension: string): string {
  return `${name}-${createHash("sha256").update(content).digest("hex").slice(0, 8)}.${extension}`;
}
