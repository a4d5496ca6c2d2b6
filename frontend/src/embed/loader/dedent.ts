/** Removes the indentation and the blank ends that code gets from the HTML around it. */
export function dedent(text: string): string {
  const lines = text.trimEnd().split("\n");
  const indents = lines.map((line) => line.search(/\S/));
  const margin = Math.min(...indents.filter((indent) => indent >= 0));
  const first = indents.findIndex((indent) => indent >= 0);
  return lines
    .slice(first)
    .map((line) => line.slice(margin))
    .join("\n");
}
