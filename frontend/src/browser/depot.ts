import type { BrowserLanguage } from "../api/types";
import { Guest } from "./guest";
import { Sandbox } from "./sandbox";
import { Shelf } from "./shelf";

/** The hashed names of the frame and of the Brotli decoder, filled in by the build. */
declare const BROWSER_ASSETS: Record<"frame" | "decoder", string>;

export interface Loading {
  /** Whether the guest is in the cache, so that loading it needs no download. */
  cached: Promise<boolean>;
  guest: Promise<Guest>;
}

/** A page's guests, and the one frame that they run in. */
export class Depot {
  private opening?: Promise<Sandbox>;
  /** By the name of the guest's download. */
  private readonly loadings = new Map<string, Loading>();

  constructor(
    /** The address under which the downloads lie. */
    private readonly folder: string,
    /** An address in the folder of the hashed files. */
    private readonly assets: string,
    /** How long a guest that failed to load is left alone. */
    private readonly retryMs: number,
  ) {}

  open(): Promise<Sandbox> {
    this.opening ??= Sandbox.open(new URL(BROWSER_ASSETS.frame, this.assets)).catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }

  load(language: BrowserLanguage): Loading {
    const { name } = language.core;
    const begun = this.loadings.get(name);
    if (begun) return begun;
    const shelf = new Shelf(this.folder, language, new URL(BROWSER_ASSETS.decoder, this.assets));
    const kept = shelf.find(language.core);
    // The frame comes first, so that a page whose policy refuses it downloads nothing.
    const guest = Promise.all([this.open(), kept, shelf.find(language.rest)]).then(async ([sandbox, core, rest]) =>
      new Guest(sandbox, shelf, language, core ?? (await shelf.fetch(language.core, sandbox)), rest).warm(),
    );
    guest.catch(() => setTimeout(() => this.loadings.delete(name), this.retryMs));
    const loading = { cached: kept.then(Boolean), guest };
    this.loadings.set(name, loading);
    return loading;
  }
}
