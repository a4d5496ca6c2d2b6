import { Exported } from "../../browser/exported";
import type { Runtime } from "../contract";
import styles from "./loader.css";

/** The hashed addresses of the runtime and of its styles, filled in by the build. */
declare const EMBED_ASSETS: Record<"runtime" | "styles", string>;
declare const STANDALONE: boolean;

/** Whether this is the embed.js of `tryout export-embed`, which has no server behind it. */
export const standalone = STANDALONE;

let exported: Exported | undefined;

/** The build drops all that this needs from a server's embed.js. */
export function exportedAt(folder: string): Exported | undefined {
  if (STANDALONE) exported ??= new Exported(folder);
  return exported;
}

/** A constructed sheet is shared by every snippet, and needs nothing of the page's style-src. */
function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

export const idleSheet = sheetOf(styles);

let loading: Promise<{ runtime: Runtime; sheet: CSSStyleSheet }> | undefined;
let retry = "";

export function loadRuntime(server: string) {
  const load = (asset: string) => import(`${server}/${asset}${retry}`);
  loading ??= Promise.all([load(EMBED_ASSETS.runtime), load(EMBED_ASSETS.styles)]).then(
    ([runtime, css]) => ({ runtime, sheet: sheetOf(css.default) }),
    (error: unknown) => {
      loading = undefined;
      // A browser remembers that an address failed to import.
      retry = `?${Date.now()}`;
      throw error;
    },
  );
  return loading;
}
