import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { FrameLocator, Page } from "@playwright/test";
import { fromRoot } from "./server";

/** Someone's opening of an activity: a Visit of the Go package ltitest. */
export interface Visit {
  user: string;
  role?: "Instructor";
  course?: string;
  link?: string;
  pick?: boolean;
  problem?: string;
  storage?: boolean;
  fault?: string;
}

/** The stand-in learning platform, on another site than the server. */
export class Platform {
  private constructor(
    readonly url: string,
    readonly stop: () => void,
  ) {}

  static async start(): Promise<Platform> {
    const child = spawn("go", ["run", "./server/internal/lti/ltitest/standin"], {
      cwd: fromRoot(""),
      stdio: ["pipe", "pipe", "inherit"],
    });
    const [url] = await once(createInterface(child.stdout), "line");
    return new Platform(url, () => child.stdin.end());
  }

  /** Does what the platform does with a registration address, and returns the tool's frame. */
  install(page: Page, url: string): Promise<FrameLocator> {
    return this.show(page, "install", { url });
  }

  open(page: Page, visit: Visit): Promise<FrameLocator> {
    return this.show(page, "course", { visit: JSON.stringify({ course: "Algorithms", link: "week-1", ...visit }) });
  }

  async setDown(down: boolean): Promise<void> {
    await fetch(`${this.url}/control/down?down=${down}`, { method: "POST" });
  }

  async scores(user: string): Promise<number[]> {
    return (await fetch(`${this.url}/control/scores?${new URLSearchParams({ link: "week-1", user })}`)).json();
  }

  private async show(page: Page, path: string, query: Record<string, string>): Promise<FrameLocator> {
    await page.goto(`${this.url}/${path}?${new URLSearchParams(query)}`);
    return page.frameLocator("#tool");
  }
}
