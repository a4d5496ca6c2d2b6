import { getStringWidth, inspect } from "./inspect.js";
import { sys } from "./sys.js";
import { types } from "./types.js";

/** @param {any} value */
function cell(value) {
  const isRecord = value !== null && typeof value === "object" && !Array.isArray(value);
  const depth = isRecord && Object.keys(value).length > 2 ? -1 : 0;
  return inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity });
}

/** @param {(string | undefined)[][]} columns each with its heading first */
function draw(columns) {
  const widths = columns.map((column) => column.reduce((most, text) => Math.max(most, getStringWidth(text)), 0));
  /** @param {string} corners */
  const rule = (corners) => corners[0] + widths.map((width) => "─".repeat(width + 2)).join(corners[1]) + corners[2];
  const [head, ...rows] = columns[0].map((_, row) => {
    const cells = columns.map(({ [row]: text = "" }, i) => text + " ".repeat(widths[i] - getStringWidth(text)));
    return `│ ${cells.join(" │ ")} │`;
  });
  return [rule("┌┬┐"), head, rule("├┼┤"), ...rows, rule("└┴┘")].join("\n");
}

/**
 * The text of console.table.
 * @param {any} data
 * @param {string[]} [properties]
 */
export function table(data, properties) {
  const isIterator = types.isMapIterator(data) || types.isSetIterator(data);
  if (isIterator || types.isMap(data) || types.isSet(data)) {
    const [flat, arePairs] = sys.iteratorDetails(isIterator ? data : data[Symbol.iterator]());
    const cells = flat.map(cell);
    const values = arePairs ? cells.filter((_, i) => i % 2 === 1) : cells;
    const keys = arePairs ? [["Key", ...cells.filter((_, i) => i % 2 === 0)]] : [];
    return draw([["(iteration index)", ...values.map((_, i) => String(i))], ...keys, ["Values", ...values]]);
  }

  const indices = Object.keys(data);
  /** @type {Record<string, string[]>} */
  const columns = Object.create(null);
  const values = ["Values"];
  indices.forEach((index, row) => {
    const item = data[index];
    const isPrimitive = Object(item) !== item;
    if (isPrimitive && !properties) values[row + 1] = cell(item);
    for (const key of properties ?? (isPrimitive ? [] : Object.keys(item))) {
      columns[key] ??= [String(key)];
      if (!isPrimitive && Object.hasOwn(item, key)) columns[key][row + 1] = cell(item[key]);
    }
  });
  return draw([["(index)", ...indices], ...Object.values(columns), ...(values.length > 1 ? [values] : [])]);
}
