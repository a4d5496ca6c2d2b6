import { pythonLanguage } from "@codemirror/lang-python";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import type { ComponentChildren } from "preact";

const tokens = tagHighlighter([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: [tags.number, tags.bool, tags.null], class: "number" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "function" },
  { tag: tags.className, class: "type" },
  { tag: tags.comment, class: "comment" },
]);

/** Python source in the editor's colours, line by line. */
export function highlight(source: string): ComponentChildren[][] {
  const lines: ComponentChildren[][] = [[]];
  highlightCode(
    source,
    pythonLanguage.parser.parse(source),
    tokens,
    (text, token) => lines.at(-1)?.push(token ? <span style={{ color: `var(--code-${token})` }}>{text}</span> : text),
    () => lines.push([]),
  );
  return lines;
}
