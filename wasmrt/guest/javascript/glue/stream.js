import "./events.js";
import Stream from "readable-stream/lib/stream.js";
import { lacking } from "./lacking.js";

/** @type {any} */
export const stream = Stream;
export const { Readable, Writable } = stream;

lacking(stream, "stream.", "duplexPair");
for (const kind of [Readable, Writable, stream.Duplex]) {
  delete kind.fromWeb;
  delete kind.toWeb;
  lacking(kind, "stream.", "fromWeb toWeb");
}
