import assert from "node:assert/strict";
import { test } from "node:test";
import { toSpreadsheet } from "./spreadsheet";

test("names stay text in a spreadsheet", () => {
  assert.equal(
    toSpreadsheet(
      [
        ["a-b", 'x, "y"'],
        ["=1+1", "a; @b"],
      ],
      ",",
    ),
    `"a-b","x, ""y"""\r\n"'=1+1","a;' @b"\r\n`,
  );
});
