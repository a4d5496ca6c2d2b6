// Only the file URLs that name ES modules.
import { partial, unsupported } from "./lacking.js";

const SCHEME = "file://";

/** @param {string} file an absolute path */
export const urlOf = (file) => SCHEME + encodeURI(file).replace(/[?#]/g, encodeURIComponent);

/** @param {unknown} name */
export const isFileURL = (name) => typeof name === "string" && name.startsWith(`${SCHEME}/`);

/** @param {string} url */
export function fileURLToPath(url) {
  if (!isFileURL(url)) unsupported("URL");
  return decodeURIComponent(url.slice(SCHEME.length).replace(/[?#].*/, ""));
}

export const url = partial("url", { fileURLToPath });
