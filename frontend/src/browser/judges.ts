import type { Client } from "../api/client";
import { readJson, send } from "../api/http";
import type { BrowserManifest } from "../api/types";
import { recall, remember } from "../lib/storage";
import type { Depot } from "./depot";
import type { Judge } from "./engine";
import { StandaloneClient } from "./standalone";

/** How soon an open page notices that a language was switched off, or has been packed, and tries again after a failure. */
const FRESH_MS = 30_000;
/** The longest that a run waits for a guest that is on this computer, when the server could have begun. */
const PATIENCE_MS = 1000;

const savesData = () => !!(navigator as { connection?: { saveData?: boolean } }).connection?.saveData;

/** One page's judges, by language, and how far each is from ready. */
export class Judges {
  private manifest?: Promise<BrowserManifest | undefined>;
  private askedAt = 0;
  private depot?: Depot;
  private readonly ready = new Map<string, Judge>();

  constructor(private readonly client: Client) {}

  /** The visitor has shown interest in a language. */
  prepare(language: string): void {
    // A failure is met again by the run that cannot do without.
    if (!savesData()) this.load(language).catch(() => {});
  }

  /** The language's judge, if it can be had without a download. Otherwise it is got ready for later. */
  async atHand(language: string): Promise<Judge | undefined> {
    this.prepare(language);
    if (!this.ready.has(language) && (savesData() || !recall(this.keptKey(language)))) return undefined;
    const waited = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const settled = this.begin(language).then(async (begun) => (await begun?.cached) && this.load(language));
    await Promise.race([waited, settled.catch(() => {})]);
    return this.ready.get(language);
  }

  /** The language's judge, whatever it takes. There is none for a language that stays on the server. */
  async load(language: string): Promise<Judge | undefined> {
    const begun = await this.begin(language);
    if (!begun) return undefined;
    this.ready.set(language, await begun.judge());
    remember(this.keptKey(language), true);
    return this.ready.get(language);
  }

  private async begin(id: string) {
    const manifest = await this.freshManifest();
    const language = manifest?.languages.find((each) => each.id === id);
    if (!manifest || !language) return void this.ready.delete(id);

    const { Judge, fetchViewers, serverDepot } = await import("./engine");
    const { client } = this;
    this.depot ??= client instanceof StandaloneClient ? client.exported.depot : serverDepot(client.server, FRESH_MS);
    const { cached, guest } = this.depot.load(language);
    if (id === "python" && !this.ready.has(id)) guest.then(fetchViewers).catch(() => {});
    return { cached, judge: async () => new Judge(await guest, language, manifest) };
  }

  /** When the server cannot be asked, what it last said holds. */
  private freshManifest(): Promise<BrowserManifest | undefined> {
    if (this.client instanceof StandaloneClient) return this.client.manifest();
    const earlier = this.manifest;
    if (earlier && Date.now() - this.askedAt < FRESH_MS) return earlier;
    this.askedAt = Date.now();
    this.manifest = send(this.client.server, { method: "GET", path: "browser" })
      .then(readJson<BrowserManifest>)
      .catch(() => earlier);
    return this.manifest;
  }

  private keptKey(language: string): string {
    return `guest-kept:${this.client.server}:${language}`;
  }
}

const byClient = new WeakMap<Client, Judges>();

/** All of a page's snippets share its interpreters. */
export function judgesOf(client: Client): Judges {
  const judges = byClient.get(client) ?? new Judges(client);
  byClient.set(client, judges);
  return judges;
}
