import posix from "path-browserify";
import { lacking } from "./lacking.js";

/** @type {any} */
export const path = posix;
delete path.win32;
lacking(path, "path.", "win32 matchesGlob toNamespacedPath");
