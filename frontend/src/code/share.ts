// A share link carries the whole program in its fragment, so the server stores nothing and links never expire.
import type { Snapshot } from "./program";

const PREFIX = "#code=";
/** Above the largest program that a server accepts. */
const MAX_BYTES = 16 << 20;

export function isShareFragment(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

export async function toFragment(snapshot: Snapshot): Promise<string> {
  const deflated = new Blob([JSON.stringify(snapshot)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The program in a fragment, or undefined if the link was cut short or is not one of ours. */
export async function fromFragment(fragment: string): Promise<Snapshot | undefined> {
  try {
    const binary = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const deflated = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]).stream();
    const inflated = deflated.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited(MAX_BYTES));
    const value: unknown = await new Response(inflated).json();
    return isSnapshot(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function limited(bytes: number): TransformStream<Uint8Array, Uint8Array> {
  let left = bytes;
  return new TransformStream({
    transform(chunk, controller) {
      left -= chunk.length;
      if (left < 0) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
}

function isSnapshot(value: unknown): value is Snapshot {
  const { language, files, stdin = "" } = value as Partial<Snapshot>;
  if (!Array.isArray(files) || files.length === 0 || files.length > 1000) return false;
  const texts = [language, stdin, ...files.flatMap((file) => [file.name, file.content])];
  return texts.every((text) => typeof text === "string");
}
