import type { BrowserLanguage, Download } from "../api/types";
import type { Bytes } from "./protocol";
import type { Sandbox } from "./sandbox";

/** A language's downloads, kept unpacked between visits. Each is named by its content, so none goes stale. */
export class Shelf {
  /** Absent on a page without HTTPS, and where storage is refused. The HTTP cache then spares the download. */
  private readonly cache: Promise<Cache | undefined>;

  constructor(
    private readonly folder: string,
    private readonly language: BrowserLanguage,
    private readonly decoder: URL,
  ) {
    this.cache = (async () => caches.open(`tryout:${language.guest}:${folder}`))().catch(() => undefined);
  }

  async find(download: Download | undefined): Promise<Blob | undefined> {
    const kept = async () => download && (await (await this.cache)?.match(this.addressOf(download)))?.blob();
    return kept().catch(() => undefined);
  }

  async fetch(download: Download, sandbox: Sandbox): Promise<Blob> {
    const [packed, zipped] = await Promise.all([
      get(this.addressOf(download), download.integrity).then((response) => response.arrayBuffer()),
      get(this.decoder),
    ]);
    const decoder = await new Response(zipped.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    // A worker of its own, because the decoder's memory never shrinks.
    const link = sandbox.spawn();
    const content = await link.ask<Bytes>({ type: "unpack", decoder, packed }, (report, answer) => {
      if (report.type === "unpacked") answer(report.content);
    });
    link.end();
    const blob = new Blob([content]);
    // A full disk costs only the next visit's time.
    await this.keep(download, blob).catch(() => {});
    return blob;
  }

  /** Removes older versions first. */
  private async keep(download: Download, blob: Blob): Promise<void> {
    const cache = await this.cache;
    const wanted = [this.language.core, this.language.rest].map((each) => each && this.addressOf(each));
    for (const request of (await cache?.keys()) ?? []) if (!wanted.includes(request.url)) await cache?.delete(request);
    await cache?.put(this.addressOf(download), new Response(blob));
  }

  private addressOf({ name }: Download): string {
    return `${this.folder}/${name}`;
  }
}

async function get(address: string | URL, integrity?: string): Promise<Response> {
  const response = await fetch(address, { integrity, priority: "low" });
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response;
}
