import assert from "assert";
import stringDecoder from "string_decoder";
import { buffer } from "./buffer.js";
import { console } from "./console.js";
import { EventEmitter } from "./events.js";
import { fs, fsPromises } from "./fs.js";
import { lacking, partial, unsupported } from "./lacking.js";
import { path } from "./path.js";
import process from "./process.js";
import { readline, readlinePromises } from "./readline.js";
import { stream } from "./stream.js";
import { sys } from "./sys.js";
import { timerPromises, timers } from "./timers.js";
import { url } from "./url.js";
import { util } from "./util.js";

const missing = new Set(
  `async_hooks child_process cluster constants crypto dgram diagnostics_channel dns dns/promises domain http http2
  https inspector inspector/promises net path/win32 punycode querystring repl stream/consumers stream/web sys tls
  trace_events tty v8 vm wasi worker_threads zlib`.split(/\s+/),
);

export const performance = partial("performance", {
  now: sys.now,
  get timeOrigin() {
    return Date.now() - sys.now();
  },
});

const os = partial("os", {
  EOL: "\n",
  arch: () => process.arch,
  platform: () => process.platform,
  type: () => "Linux",
  endianness: () => "LE",
  tmpdir: () => "/tmp",
});

for (const variant of [assert, assert.strict]) lacking(variant, "assert.", "CallTracker partialDeepStrictEqual");

/** Node's own modules, by their names without "node:". @type {Map<string, any>} */
export const builtins = new Map(
  Object.entries({
    assert,
    "assert/strict": assert.strict,
    buffer,
    console,
    events: EventEmitter,
    fs,
    "fs/promises": fsPromises,
    os,
    path,
    "path/posix": path,
    perf_hooks: partial("perf_hooks", { performance }),
    process,
    readline,
    "readline/promises": readlinePromises,
    stream,
    "stream/promises": stream.promises,
    string_decoder: stringDecoder,
    timers,
    "timers/promises": timerPromises,
    url,
    util,
    "util/types": util.types,
  }),
);

// The bundler numbers the functions whose names clash, and programs print those names.
for (const exports of builtins.values()) {
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(exports))) {
    if (typeof value === "function" && value.name.replace(/\d+$/, "") === key) {
      Object.defineProperty(value, "name", { value: key });
    }
  }
}

/**
 * The key in builtins that a specifier stands for, if it names a module of Node's.
 * @param {string} specifier
 */
export function builtinName(specifier) {
  if (builtins.has(specifier)) return specifier;
  const name = specifier.startsWith("node:") ? specifier.slice("node:".length) : specifier;
  if (builtins.has(name)) return name;
  return name !== specifier || missing.has(name) ? unsupported(`module ${name}`) : undefined;
}
