// The part of running in the browser that is loaded only once the visitor has shown interest.
import type { BrowserLanguage } from "../api/types";
import { Guest } from "./guest";
import { Sandbox } from "./sandbox";
import { Shelf } from "./shelf";

export { Judge } from "./judge";

/** The hashed names of the frame and of the Brotli decoder, filled in by the build. */
declare const BROWSER_ASSETS: Record<"frame" | "decoder", string>;

export interface Loading {
  /** Whether the guest is in the cache, so that loading it needs no download. */
  cached: Promise<boolean>;
  guest: Promise<Guest>;
}

const VIEWERS_DELAY_MS = 1000;

let opening: Promise<Sandbox> | undefined;

/** `folder` is the address under which the language's downloads lie. */
export function load(folder: string, language: BrowserLanguage): Loading {
  opening ??= Sandbox.open(new URL(BROWSER_ASSETS.frame, import.meta.url)).catch((error: unknown) => {
    opening = undefined;
    throw error;
  });
  const shelf = new Shelf(folder, language, new URL(BROWSER_ASSETS.decoder, import.meta.url));
  const kept = shelf.find(language.core);
  // The frame comes first, so that a page whose policy refuses it downloads nothing.
  const guest = Promise.all([opening, kept, shelf.find(language.rest)]).then(async ([sandbox, core, rest]) =>
    new Guest(sandbox, shelf, language, core ?? (await shelf.fetch(language.core, sandbox)), rest).warm(),
  );
  if (language.id === "python") guest.then(fetchViewers).catch(() => {});
  return { cached: kept.then(Boolean), guest };
}

/** What shows a trace or a drawing must be there too when the network is not. It lets a waiting run go first. */
async function fetchViewers(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, VIEWERS_DELAY_MS));
  await Promise.all([import("../trace/Stepper"), import("../trace/highlight"), import("../turtle/Player")]);
}
