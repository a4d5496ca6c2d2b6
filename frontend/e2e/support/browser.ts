import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

/** A name for the tests' own course site that the server does not take for localhost. */
export const FOREIGN_HOST = "course.test";

/** Starts the Chromium that $CHROMIUM names, or else the one on PATH. */
export function launchOptions(): LaunchOptions {
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM to its path");
  return {
    executablePath,
    args: ["--disable-gpu", "--disable-quic", `--host-resolver-rules=MAP ${FOREIGN_HOST} 127.0.0.1`],
  };
}
