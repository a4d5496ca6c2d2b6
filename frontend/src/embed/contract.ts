// What embed.js and the runtime that it loads agree on.
import type { Exported } from "../browser/exported";

export type Intent = "run" | "edit" | "show";

/** An element's options, read from the page at the moment of first use. */
export interface Options {
  language?: string;
  problem?: string;
  /** A file without a name takes its language's usual one. */
  files: { name?: string; content: string }[];
  stdin?: string;
  setup?: string;
  /** JSON, as the author wrote it. */
  tests?: string;
  compare?: string;
  readOnly: boolean;
}

export interface Activation {
  server: string;
  /** Given when there is no server, and `server` is this folder. */
  exported?: Exported;
  /** The page's element, from which events are sent. */
  host: HTMLElement;
  /** Where to draw, inside the host's shadow root. */
  container: HTMLElement;
  options: Options;
  intent: Intent;
}

export interface Runtime {
  /** Draws the live widget. If it cannot, it draws nothing and resolves to the reason, worded for the reader. */
  activate(activation: Activation): Promise<string | undefined>;
}
