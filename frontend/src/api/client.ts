import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Account, type AccountKind } from "./account";
import { Connection } from "./connection";
import { isAboutToken } from "./errors";
import { type Call, readJson, send } from "./http";
import type { Language, Languages } from "./types";

/** One page's way to one server. Each feature declares its own calls on top of it, in its api.ts. */
export class Client {
  readonly account: Account;
  readonly connection: Connection;
  private languageList?: Promise<Language[]>;

  constructor(
    readonly server: string,
    kind: AccountKind,
  ) {
    this.account = new Account(server, kind);
    this.connection = new Connection(server, this.account);
  }

  get<T>(path: string, query?: Call["query"]): Promise<T> {
    return this.json({ method: "GET", path, query });
  }

  /** The first `count` pages of a list, or as many as it has. */
  async pages<T extends { next?: string }>(count: number, path: string, query: Call["query"]): Promise<T[]> {
    const pages: T[] = [];
    do pages.push(await this.get<T>(path, { ...query, after: pages.at(-1)?.next }));
    while (pages.length < count && pages.at(-1)?.next);
    return pages;
  }

  post<T>(path: string, body?: unknown): Promise<T> {
    return this.json({ method: "POST", path, body });
  }

  async json<T>(call: Call): Promise<T> {
    return readJson(await this.send(call));
  }

  /** Makes a call as the visitor. A stale token is replaced, and the call made once more. */
  async send(call: Call): Promise<Response> {
    const token = await this.account.token();
    try {
      return await send(this.server, { ...call, token });
    } catch (error) {
      if (!token || !isAboutToken(error)) throw error;
      await this.account.refused(token);
      return send(this.server, { ...call, token: await this.account.token() });
    }
  }

  /** The server's languages, fetched once. */
  languages(): Promise<Language[]> {
    this.languageList ??= send(this.server, { method: "GET", path: "languages" })
      .then(async (response) => (await readJson<Languages>(response)).languages)
      .catch((error: unknown) => {
        this.languageList = undefined;
        throw error;
      });
    return this.languageList;
  }
}

export const ClientContext = createContext<Client | undefined>(undefined);

export function useClient(): Client {
  const client = useContext(ClientContext);
  if (!client) throw new Error("useClient needs a ClientContext above it");
  return client;
}
