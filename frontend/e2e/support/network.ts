import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer as createHttpServer } from "node:http";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { extname, join } from "node:path";

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** A TCP relay to the server, which a test can break as a bad network would. */
export class Relay {
  url = "";
  down = false;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((client) => {
    if (this.down) return client.destroy();
    const upstream = connect(Number(new URL(this.target).port), "127.0.0.1");
    for (const socket of [client, upstream]) this.sockets.add(socket.on("error", () => {}));
    return client.pipe(upstream).pipe(client);
  });

  constructor(private readonly target: string) {}

  async start(): Promise<void> {
    this.url = `http://127.0.0.1:${await listen(this.server)}`;
  }

  /** Drops every connection, and refuses new ones until `down` is cleared. */
  cut(): void {
    this.down = true;
    for (const socket of this.sockets) socket.destroy();
  }

  stop(): void {
    this.cut();
    this.server.close();
  }
}

const mediaTypes: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
};

/** A course site on a second origin. It serves what `publish` was given, or else the files of `folder`. */
export class Site {
  url = "";
  folder?: string;
  /** The site's Content-Security-Policy. */
  policy?: string;
  private readonly files = new Map<string, string>();
  private readonly server = createHttpServer(async (request, response) => {
    const path = new URL(request.url ?? "", this.url).pathname.replace(/\/$/, "/index.html");
    const body =
      this.files.get(path) ?? (this.folder && (await readFile(join(this.folder, path)).catch(() => undefined)));
    if (this.policy) response.setHeader("Content-Security-Policy", this.policy);
    response.writeHead(body ? 200 : 404, { "Content-Type": mediaTypes[extname(path)] ?? "application/octet-stream" });
    response.end(body);
  });

  async start(): Promise<void> {
    this.url = `http://localhost:${await listen(this.server)}`;
  }

  /** Makes the site's front page, with embed.js from `tryout`, and returns its address. */
  publish(tryout: string, body: string, css = "body { max-width: 720px; margin: 40px auto }"): string {
    const head = `<title>Course</title><link rel="stylesheet" href="/site.css"><script src="${tryout}/embed.js" async></script>`;
    this.files.set("/site.css", css);
    return this.show(body, head);
  }

  /** Makes the site's front page of nothing else, and returns its address. */
  show(body: string, head = ""): string {
    this.files.set(
      "/index.html",
      `<!doctype html><html lang="en"><head>${head}</head><body><main>${body}</main></body></html>`,
    );
    return `${this.url}/`;
  }

  stop(): void {
    this.server.closeAllConnections();
    this.server.close();
  }
}
