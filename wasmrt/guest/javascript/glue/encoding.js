import { StringDecoder } from "string_decoder";
import { Buffer, bytesOf, isUtf8 } from "./buffer.js";
import { lacking, refuseOptions, unsupported } from "./lacking.js";
import { sys } from "./sys.js";

export class TextEncoder {
  get encoding() {
    return "utf-8";
  }

  encode(text = "") {
    return new Uint8Array(sys.encode(text));
  }
}
lacking(TextEncoder.prototype, "TextEncoder.", "encodeInto");

export class TextDecoder {
  #decoder = new StringDecoder("utf8");
  #keepsMark;
  #atStart = true;

  /**
   * @param {string} [encoding]
   * @param {{fatal?: boolean, ignoreBOM?: boolean}} [options]
   */
  constructor(encoding, options) {
    if (!isUtf8(encoding)) unsupported(`TextDecoder for ${encoding}`);
    refuseOptions("TextDecoder", options, ["fatal"]);
    this.#keepsMark = Boolean(options?.ignoreBOM);
  }

  get encoding() {
    return "utf-8";
  }

  /**
   * @param {ArrayBuffer | ArrayBufferView} [input]
   * @param {{stream?: boolean}} [options]
   */
  decode(input = new ArrayBuffer(0), options) {
    const bytes = Buffer.from(ArrayBuffer.isView(input) ? bytesOf(input) : input);
    let text = this.#decoder.write(bytes);
    if (this.#atStart && text) {
      if (!this.#keepsMark && text[0] === "\ufeff") text = text.slice(1);
      this.#atStart = false;
    }
    if (options?.stream) return text;
    text += this.#decoder.end();
    this.#decoder = new StringDecoder("utf8");
    this.#atStart = true;
    return text;
  }
}
