import { expect, type Page } from "@playwright/test";
import type { Credentials, Role, Session } from "../../src/api/types";
import { button, PASSWORD } from "./actions";
import type { Server } from "./server";

/** Someone with an account, who can call the API or sign a page in. */
export class Member {
  private constructor(
    private readonly server: Server,
    readonly username: string,
    private readonly password: string,
    private readonly token?: string,
  ) {}

  /** The server's first account, which the first caller creates. */
  static async superuser(server: Server): Promise<Member> {
    const root = new Member(server, "root", PASSWORD);
    const { needs_setup } = await root.call<{ needs_setup: boolean }>("GET", "site");
    if (!needs_setup) return root.withSession("sessions");
    return root.withSession("setup", { token: new URL(server.setupLink).hash.slice(1) });
  }

  async create(username: string, role: Role, name = ""): Promise<Member> {
    const { password = "" } = await this.call<Credentials>("POST", "users", { username, name, role });
    return new Member(this.server, username, password).withSession("sessions");
  }

  async request(method: string, path: string, body?: unknown): Promise<Response> {
    const headers = new Headers({ "Content-Type": "application/json" });
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    return fetch(`${this.server.url}/api/v1/${path}`, { method, headers, body: JSON.stringify(body) });
  }

  async call<T>(method: string, path: string, body?: unknown): Promise<T> {
    const response = await this.request(method, path, body);
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  }

  async visit(page: Page, path: string): Promise<void> {
    await page.goto(`${this.server.url}/signin?${new URLSearchParams({ next: path })}`);
    await page.getByLabel("Username").fill(this.username);
    await page.getByLabel("Password").fill(this.password);
    await button(page.locator("form"), "Sign in").click();
    await expect(page).toHaveURL(this.server.url + path);
  }

  private async withSession(route: string, extra?: object): Promise<Member> {
    const { username, password } = this;
    const session = await this.call<Session>("POST", route, { username, password, ...extra });
    return new Member(this.server, username, password, session.access_token);
  }
}

export const HOSTILE = "<img src=x onerror=alert(1)>";

export const openTab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true }).click();

export async function expectInert(page: Page): Promise<void> {
  await expect(page.locator("main").locator("script, [onerror], [href^=javascript]")).toHaveCount(0);
}
