import extracted from "node-inspect-extracted";

export { types } from "./types.js";
export const { inspect, format, formatWithOptions, getStringWidth, stripVTControlCharacters } = extracted;
