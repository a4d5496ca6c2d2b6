import { rm } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { FOREIGN_HOST } from "./browser";
import { Relay, Site } from "./network";
import { gatherProblems, type Server, startServer } from "./server";

export { expect };

interface Fixtures {
  site: Site;
  relay: Relay;
  vigilance: undefined;
}

export const test = base.extend<Fixtures, { server: Server }>({
  /** The real binary, shared by one worker's tests. It keeps all runs, so that none depends on a download's timing. */
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern for dependencies
    async ({}, use) => {
      const problems = await gatherProblems();
      const limits = ["runs-per-minute", "submits-per-minute", "registrations-per-hour"].map(
        (name) => `--${name}=1000`,
      );
      const server = await startServer("--problems", problems, "--browser-runs=off", ...limits);
      await use(server);
      await server.stop();
      await rm(problems, { recursive: true });
    },
    { scope: "worker", timeout: 180_000 },
  ],

  baseURL: ({ server }, use) => use(server.url),

  /** A second origin whose policy allows nothing but its own style sheet and what the embed documents. */
  async site({ server }, use) {
    const site = new Site();
    const socket = server.url.replace("http", "ws");
    site.policy = `default-src 'none'; style-src 'self'; script-src ${server.url}; connect-src ${server.url} ${socket}; img-src 'self' data: ${server.url}`;
    await site.start();
    await use(site);
    site.stop();
  },

  async relay({ server }, use) {
    const relay = new Relay(server.url);
    await relay.start();
    await use(relay);
    relay.stop();
  },

  /** Fails any test that meets an uncaught error, a policy violation, an alert or a request to another host. */
  vigilance: [
    async ({ context }, use) => {
      const faults: string[] = [];
      context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
      context.on("console", (message) => message.text().startsWith("violation:") && faults.push(message.text()));
      await context.addInitScript(() =>
        addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI, sourceFile }) => {
          // Chromium's own editing tries to style text typed over a selection. No script is behind that.
          if (effectiveDirective === "style-src-attr" && !sourceFile) return;
          console.error(`violation: ${effectiveDirective} ${blockedURI} ${sourceFile}`);
        }),
      );
      context.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
      context.on("request", (request) => {
        if (!["127.0.0.1", "localhost", FOREIGN_HOST, ""].includes(new URL(request.url()).hostname)) {
          faults.push(`request: ${request.url()}`);
        }
      });
      await use(undefined);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});
