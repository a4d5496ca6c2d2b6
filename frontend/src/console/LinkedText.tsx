import type { ComponentChildren } from "preact";
import type { File } from "../api/types";
import { findMentions, type Location } from "./diagnostics";
import "./console.css";

/** The student's files, and how to show a place in one. */
export interface SourceLinks {
  files: readonly File[];
  reveal(location: Location): void;
}

const MAX_LINKS = 100;

/** A compiler's output or a stack trace, in which places in the student's code are links. */
export function LinkedText({ text, links }: { text: string; links?: SourceLinks }) {
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const mention of findMentions(text, links?.files ?? []).slice(0, MAX_LINKS)) {
    parts.push(
      text.slice(done, mention.start),
      <button type="button" class="source-link" onClick={() => links?.reveal(mention)}>
        {text.slice(mention.start, mention.end)}
      </button>,
    );
    done = mention.end;
  }
  return <>{[...parts, text.slice(done)]}</>;
}
