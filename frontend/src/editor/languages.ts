import { type CompletionSource, completeAnyWord, completeFromList } from "@codemirror/autocomplete";
import { indentUnit, type LanguageSupport, syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { vocabulary } from "./vocabulary";

const grammars: Record<string, () => Promise<LanguageSupport>> = {
  python: async () => (await import("@codemirror/lang-python")).python(),
  javascript: async () => (await import("@codemirror/lang-javascript")).javascript(),
  c: async () => (await import("@codemirror/lang-cpp")).cpp(),
  cpp: async () => (await import("@codemirror/lang-cpp")).cpp(),
  java: async () => (await import("@codemirror/lang-java")).java(),
};

const PROSE = /String|Comment/;

/** Completes from the language's usual words and from those already in the file. */
function completeWords(words: string): CompletionSource[] {
  const known = completeFromList(words.split(/\s+/).map((label) => ({ label })));
  return [known, completeAnyWord].map(
    (source) => (context) =>
      PROSE.test(syntaxTree(context.state).resolveInner(context.pos, -1).name) ? null : source(context),
  );
}

/** Highlighting, indentation and completion. A language without a grammar is plain text. */
export async function loadLanguage(id: string): Promise<Extension> {
  const support = await grammars[id]?.();
  if (!support) return [];
  const words = vocabulary[id];
  return [
    support,
    indentUnit.of(id === "javascript" ? "  " : "    "),
    words ? completeWords(words).map((autocomplete) => support.language.data.of({ autocomplete })) : [],
  ];
}
