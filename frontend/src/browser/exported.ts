// This is part of an exported embed.js, so it imports nothing of the widget.
import type { BrowserManifest } from "../api/types";
import { findLanguage } from "../code/findLanguage";
import { Depot } from "./depot";

/** The folder that `tryout export-embed` wrote. */
export class Exported {
  readonly depot: Depot;
  private fetched?: Promise<BrowserManifest>;

  constructor(readonly folder: string) {
    this.depot = new Depot(`${folder}/browser`, `${folder}/assets/`, 0);
  }

  /** A static host may let it be cached for long, and a stale one would name files that a new export has removed. */
  manifest(): Promise<BrowserManifest> {
    this.fetched ??= fetch(`${this.folder}/browser.json`, { cache: "no-cache" })
      .then((response) => response.json())
      .catch((error: unknown) => {
        this.fetched = undefined;
        throw error;
      });
    return this.fetched;
  }

  /** Starts the frame and the interpreter while the widget is still loading. The run meets any failure again. */
  headStart(name: string | undefined): void {
    const loading = this.manifest().then(({ languages }) => {
      const language = findLanguage(languages, name);
      return language && this.depot.load(language);
    });
    Promise.allSettled([loading, this.depot.open()]);
  }
}
