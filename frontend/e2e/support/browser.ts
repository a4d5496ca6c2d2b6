import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

/** A name for the tests' own course site that the server does not take for localhost. */
export const FOREIGN_HOST = "course.test";

/** The headless shell comes first: a whole Chromium builds a window for each test, which doubles the cost of a page. */
const PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** Starts the Chromium that $CHROMIUM names, or else one on PATH. */
export function launchOptions(): LaunchOptions {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM to its path");
  return {
    executablePath,
    args: ["--disable-gpu", "--disable-quic", `--host-resolver-rules=MAP ${FOREIGN_HOST} 127.0.0.1`],
  };
}
