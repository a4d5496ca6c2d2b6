import { Client } from "../api/client";
import { type Channel, Connection, type Listener } from "../api/connection";
import { ApiError, unreachable } from "../api/errors";
import type { BrowserManifest, Language } from "../api/types";
import type { Exported } from "./exported";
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

  constructor(readonly exported: Exported) {
    super(exported.folder, "embed");
  }

  override send(): Promise<Response> {
    return Promise.reject(noServer());
  }

  override async languages(): Promise<Language[]> {
    return (await this.manifest()).languages;
  }

  manifest(): Promise<BrowserManifest> {
    return this.exported.manifest().catch(() => Promise.reject(unreachable()));
  }
}
