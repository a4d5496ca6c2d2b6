import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction, tags.heading], color: "var(--code-keyword)" },
  { tag: [tags.string, tags.regexp, tags.character], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null, tags.escape], color: "var(--code-number)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "var(--code-function)" },
  { tag: [tags.typeName, tags.className, tags.namespace], color: "var(--code-type)" },
  { tag: [tags.comment, tags.meta], color: "var(--code-comment)" },
]);

const field = {
  border: "1px solid var(--line-strong)",
  borderRadius: "5px",
  background: "var(--raised)",
  fontSize: "12px",
};

// Every colour is a design token, so one theme serves light and dark.
const chrome = EditorView.theme({
  "&": { flex: "1", minWidth: "0", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "var(--code-line)" },
  ".cm-content": { padding: "12px 0" },
  ".cm-line": { padding: "0 16px 0 6px" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--code-comment)", fontSize: "12px" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "44px", padding: "0 10px 0 8px" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "color-mix(in srgb, var(--ink) 3.5%, transparent)" },
  "&.cm-focused .cm-activeLineGutter": { color: "var(--ink)" },
  ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "var(--selection)",
  },
  ".cm-selectionMatch, &.cm-focused .cm-matchingBracket": { background: "var(--accent-soft)", borderRadius: "2px" },
  ".cm-searchMatch": { background: "var(--warn-soft)" },
  ".cm-searchMatch-selected": { outline: "1px solid var(--warn)" },
  ".cm-panels": { borderColor: "var(--line)", background: "var(--sunken)", color: "var(--ink)" },
  ".cm-textfield, .cm-button": field,
  ".cm-tooltip": { ...field, borderColor: "var(--line)", borderRadius: "8px", boxShadow: "var(--shadow-float)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    padding: "4px",
    fontFamily: "var(--mono)",
    fontSize: "13px",
    "& > li": { padding: "4px 8px", borderRadius: "5px" },
    "& > li[aria-selected]": { background: "var(--accent-soft)", color: "var(--ink)" },
  },
  ".cm-completionMatchedText": { color: "var(--accent)", fontWeight: "650", textDecoration: "none" },
  ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal" },
});

export const theme = [chrome, syntaxHighlighting(colours)];
