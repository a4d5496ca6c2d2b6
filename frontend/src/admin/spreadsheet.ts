/** Rows as a spreadsheet reads them, with no cell that it could take for a formula. */
export function toSpreadsheet(rows: readonly (readonly string[])[], separator: "," | "\t"): string {
  // Some spreadsheets split cells at semicolons, whatever the quotes say.
  const cell = (text: string) => `"${text.replace(/(^|;)(?=[\s"]*[=+\-@])/g, "$1'").replaceAll('"', '""')}"`;
  return rows.map((row) => `${row.map(cell).join(separator)}\r\n`).join("");
}
