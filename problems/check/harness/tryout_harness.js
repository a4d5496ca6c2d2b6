// Calls checker.js on the three texts named by the first arguments, and describes the result in the last.
const fs = require("node:fs");

const KEPT = 65536;
const [inputFile, outputFile, answerFile, returnFile] = process.argv.slice(2);

function read(name) {
  const text = fs.readFileSync(name, "utf8");
  return (text.startsWith("\ufeff") ? text.slice(1) : text).replaceAll("\r\n", "\n");
}

// Called by another name, eval works in the global scope, where the checker cannot see the harness.
// biome-ignore lint/security/noGlobalEval: running the author's code is this file's job
const evaluate = globalThis.eval;

// Only a function body may return at its top level, so as a script it does not get as far as the throw.
function isBody(source) {
  try {
    evaluate(`throw null;${source}`);
  } catch (thrown) {
    return thrown !== null;
  }
}

function call(source, texts) {
  const loaded = { exports: {} };
  let check;
  const atEnd = (defined) => {
    check = defined ?? loaded.exports.check;
  };
  // The source starts on the first line and in a function of its own, so that it keeps its line numbers and names.
  const wrapped = `(stdin, stdout, answer, require, module, exports, tryoutAtEnd) => function () {${source}
    ;tryoutAtEnd(typeof check === "undefined" ? undefined : check); }`;
  const value = evaluate(wrapped)(...texts, require, loaded, loaded.exports, atEnd)();
  // A body may have a helper named check, and still run to its end.
  return check === undefined || isBody(source) ? { body: true, value } : { value: check(...texts) };
}

function plain(value) {
  if (typeof value === "string") return value.slice(0, 200);
  return typeof value === "boolean" || typeof value === "number" ? value : null;
}

function describe({ body, value }) {
  if (value instanceof Promise) return { body, shown: "a Promise" };
  if (typeof value !== "object" || value === null) {
    return { body, value: plain(value), shown: typeof value === "string" ? `"${plain(value)}"` : String(value) };
  }
  const shown = "score" in value ? `the score ${plain(String(value.score))}` : "an object without a score";
  return { body, shown, score: plain(value.score), message: String(value.message ?? "").slice(0, KEPT) };
}

let result;
try {
  const source = read("checker.js").replace(/^#!/, "//");
  result = describe(call(source, [read(inputFile), read(outputFile), read(answerFile)]));
} catch (thrown) {
  const line = /<(?:input|eval\w*)>:(\d+)/.exec(thrown?.stack)?.[1];
  result = { threw: String(thrown).slice(0, KEPT) || "an empty error", line: Number(line ?? 0) };
}
fs.writeFileSync(returnFile, JSON.stringify(result));
// Whatever the checker has left pending can no longer change its judgement.
process.exit(0);
