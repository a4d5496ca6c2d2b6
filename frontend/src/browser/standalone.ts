import { Client } from "../api/client";
import { type Channel, Connection, type Listener } from "../api/connection";
import { ApiError, unreachable } from "../api/errors";
import type { BrowserManifest, Language } from "../api/types";
import { t } from "./messages";

export const noServer = () => new ApiError({ code: "no_server", message: t.noServer });

class NoConnection extends Connection {
  override prepare(): void {}

  override subscribe(_: unknown, listener: Listener): Channel {
    queueMicrotask(() => listener.fail(noServer()));
    return { send() {}, close() {} };
  }
}

/** The client of a site that has only the files of `tryout export-embed`. Its `server` is their folder. */
export class StandaloneClient extends Client {
  override readonly connection: Connection = new NoConnection(this.server, this.account);
  private fetched?: Promise<BrowserManifest>;

  constructor(folder: string) {
    super(folder, "embed");
  }

  override send(): Promise<Response> {
    return Promise.reject(noServer());
  }

  override async languages(): Promise<Language[]> {
    return (await this.manifest()).languages;
  }

  /** A static host may let it be cached for long, and a stale one would name files that a new export has removed. */
  manifest(): Promise<BrowserManifest> {
    this.fetched ??= fetch(`${this.server}/browser.json`, { cache: "no-cache" })
      .then((response) => response.json())
      .catch(() => {
        this.fetched = undefined;
        throw unreachable();
      });
    return this.fetched;
  }
}
