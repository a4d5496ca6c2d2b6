import type { BrowserLanguage, BrowserManifest, File } from "../api/types";
import { encode } from "./guest";
import type { WorkFile } from "./protocol";

/** Narrower than the judge's rule, so that only the server ever has to explain a refusal. */
const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]*$/u;
const LONGEST_NAME = 255;

export interface Layout {
  files: WorkFile[];
  /** The names of the sources, the entry first. */
  sources: [string, ...string[]];
}

export const extensionOf = (name: string) => /\.[^./]*$/.exec(name)?.[0] ?? "";
const stemOf = (name: string) => name.slice(0, name.length - extensionOf(name).length);

/** Lays a program out as the judge would, unless the judge might refuse it. */
export function layOut(
  given: readonly File[],
  language: BrowserLanguage,
  manifest: BrowserManifest,
): Layout | undefined {
  const names = given.map(({ name }) => name);
  const sources = names.filter((name) =>
    language.extensions.some((extension) => extension.toLowerCase() === extensionOf(name).toLowerCase()),
  );
  const entry =
    sources.find((name) => stemOf(name).toLowerCase() === stemOf(language.file).toLowerCase()) ??
    sources.findLast((name) => stemOf(name) === "__main__") ??
    sources[0];
  const acceptable = ({ name, content }: File, index: number) =>
    name.split("/").every((part) => PLAIN_NAME.test(part)) &&
    !/\.bytecode$/i.test(name) &&
    names.every((other, i) => i === index || !`${other}/`.startsWith(`${name}/`)) &&
    encode(name).length <= LONGEST_NAME &&
    encode(content).length <= manifest.source_bytes;
  if (!entry || given.length > manifest.source_files || !given.every(acceptable)) return undefined;

  return {
    files: given.map(({ name, content }) => ({
      name,
      content: encode(sources.includes(name) ? content.replace(/^\uFEFF/, "") : content),
    })),
    sources: [entry, ...sources.filter((name) => name !== entry)],
  };
}
