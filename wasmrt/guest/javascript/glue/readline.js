// readline as it behaves when its output is no terminal: the host, not the program, edits and echoes lines.
import { StringDecoder } from "string_decoder";
import { codedError } from "./errors.js";
import { EventEmitter, iterateEvents } from "./events.js";
import { lacking, partial, refuseOptions } from "./lacking.js";
import { promisify } from "./util.js";

class Interface extends EventEmitter {
  #decoder = new StringDecoder("utf8");
  #unfinished = "";
  #afterReturn = false;
  #prompt;
  /** @type {{answer: (line: string) => void, oldPrompt: string} | null} */
  #question = null;
  /** @type {AsyncIterableIterator<unknown> | undefined} */
  #lines;
  terminal = false;
  paused = false;
  closed = false;

  /**
   * @param {any} input the stream, or an object of options
   * @param {any} [output]
   */
  constructor(input, output) {
    super();
    const options = input?.input ? input : { input, output };
    refuseOptions("readline", options, ["terminal", "signal"]);
    this.input = options.input;
    this.output = options.output;
    this.#prompt = options.prompt ?? "> ";

    /** @param {string | Uint8Array} chunk */
    const onData = (chunk) => this.#receive(chunk);
    /** @param {unknown} error */
    const onError = (error) => this.emit("error", error);
    const onEnd = () => {
      if (this.#unfinished) this.emit("line", this.#unfinished);
      this.close();
    };
    this.input.on("error", onError).on("data", onData).on("end", onEnd);
    this.once("close", () => this.input.off("error", onError).off("data", onData).off("end", onEnd));
    this.input.resume();
  }

  /** @param {string | Uint8Array} chunk */
  #receive(chunk) {
    let text = this.#decoder.write(chunk);
    if (this.#afterReturn && text[0] === "\n") text = text.slice(1);
    this.#afterReturn = text.endsWith("\r");
    const lines = (text.includes("\r") ? text.replaceAll("\r\n", "\n").replaceAll("\r", "\n") : text).split("\n");
    const count = lines.length - 1;
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines[count];
    for (let i = 0; i < count; i++) {
      const listener = this._events.line;
      if (this.#question) this.#answer(this.#question, lines[i]);
      else if (typeof listener === "function") listener.call(this, lines[i]);
      else this.emit("line", lines[i]);
    }
  }

  /**
   * @param {{answer: (line: string) => void, oldPrompt: string}} question
   * @param {string} line
   */
  #answer({ answer, oldPrompt }, line) {
    this.#question = null;
    this.#prompt = oldPrompt;
    answer(line);
  }

  /**
   * @param {string} query
   * @param {any} [options]
   * @param {unknown} [callback]
   * @returns {any}
   */
  question(query, options, callback) {
    const answer = typeof options === "function" ? options : callback;
    refuseOptions("question", options, ["signal"]);
    if (this.closed) throw codedError(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
    if (typeof answer !== "function") return;
    if (!this.#question) {
      this.#question = { answer, oldPrompt: this.#prompt };
      this.#prompt = query;
    }
    this.prompt();
  }

  prompt() {
    this.resume();
    this.output?.write(this.#prompt);
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  getPrompt() {
    return this.#prompt;
  }

  /** @param {string} [text] */
  write(text) {
    this.resume();
    if (text != null) this.#receive(text);
  }

  pause() {
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  }

  resume() {
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  }

  close() {
    this.pause();
    this.closed = true;
    this.emit("close");
  }

  [Symbol.asyncIterator]() {
    this.#lines ??= iterateEvents(this, "line", ["close"], true);
    return this.#lines;
  }
}
lacking(Interface.prototype, "readline.Interface.", "line cursor history getCursorPos");

/** @type {(this: Interface, query: string, options?: object) => Promise<string>} */
function ask(query, options) {
  return new Promise((resolve) => Interface.prototype.question.call(this, query, options, resolve));
}
Object.defineProperty(Interface.prototype.question, promisify.custom, { value: ask });

class PromiseInterface extends Interface {}
PromiseInterface.prototype.question = ask;

export const readlinePromises = partial("readline/promises", {
  Interface: PromiseInterface,
  /** @type {(input: unknown, output?: unknown) => Interface} */
  createInterface: (input, output) => new PromiseInterface(input, output),
});

export const readline = partial("readline", {
  Interface,
  /** @type {(input: unknown, output?: unknown) => Interface} */
  createInterface: (input, output) => new Interface(input, output),
  promises: readlinePromises,
});
