import type { Language, RunRequest, Test } from "../api/types";
import { findLanguage } from "../code/findLanguage";
import { Program } from "../code/program";
import type { Options } from "./contract";
import { t } from "./messages";
import { Setup } from "./setup";

/** A snippet's program, with what its author put around it. */
export interface SnippetSource {
  program: Program;
  readOnly: boolean;
  tested: boolean;
  request(): RunRequest;
  rewrite?(text: string): string;
  setup?: Setup;
}

/** Checks a snippet's options, and throws a message for its author if they are wrong. */
export function prepareSnippet(options: Options, languages: readonly Language[]): SnippetSource {
  const language = findLanguage(languages, options.language);
  if (!language) throw new Error(t.unknownLanguage(options.language ?? "", languages.map(({ id }) => id).join(", ")));
  const files = options.files.map(({ name, content }) => ({ name: name ?? language.file, content }));
  const program = new Program({ language: language.id, files, stdin: options.stdin });
  const tests = options.tests === undefined ? undefined : parseTests(options.tests);
  const setup = options.setup === undefined ? undefined : new Setup(options.setup);

  function request(): RunRequest {
    const base = tests ? { ...program.source(), tests, compare: options.compare } : program.freeRun();
    // An empty stdin attribute means no input at all, not typed input.
    if (!tests && options.stdin === "") base.stdin = "";
    const wrapped = base.files?.map((file, i) =>
      setup && i === 0 ? { ...file, content: setup.around(file.content) } : file,
    );
    return { ...base, files: wrapped };
  }
  const rewrite = setup && ((text: string) => setup.renumber(text, program.files.peek().slice(0, 1)));
  return { program, readOnly: options.readOnly, tested: !!tests, request, rewrite, setup };
}

function parseTests(json: string): Test[] {
  try {
    return (JSON.parse(json) as Partial<Test>[]).map(({ name, input = "", expected }) => {
      if (expected === undefined) throw new Error('"expected" is missing');
      return { name, input: String(input), expected: String(expected) };
    });
  } catch (error) {
    throw new Error(t.badTests(error instanceof Error ? error.message : String(error)));
  }
}
