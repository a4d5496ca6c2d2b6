import type { File } from "../api/types";
import { findMentions } from "../console/diagnostics";
import type { Excerpt } from "../trace/timeline";

const PLACEHOLDER = "{{code}}";

/** Code that an author runs around a snippet without showing it: before it, or on both sides of {{code}}. */
export class Setup {
  private readonly before: string;
  private readonly after: string;

  constructor(text: string) {
    const [before = "", ...after] = text.split(PLACEHOLDER);
    this.before = `${before.trimEnd()}\n`;
    this.after = after.join(PLACEHOLDER);
  }

  around(code: string): string {
    return `${this.before}${code}\n${this.after}`;
  }

  /** Finds the reader's code in a file that `around` made. */
  excerpt({ name, content }: File): Excerpt {
    const own = content.slice(this.before.length, content.length - this.after.length - 1);
    return { file: name, offset: this.before.split("\n").length - 1, content: own };
  }

  /** Makes line numbers in an error count from the reader's first line. Places in the hidden code lose their file. */
  renumber(text: string, [visible]: readonly File[]): string {
    if (!visible) return text;
    const offset = this.before.split("\n").length - 1;
    const length = visible.content.split("\n").length;
    let result = "";
    let done = 0;
    for (const { start, end, line } of findMentions(text, [{ ...visible, content: this.around(visible.content) }])) {
      const mention = text.slice(start, end);
      const shown = line - offset;
      const replacement =
        shown >= 1 && shown <= length
          ? mention.replace(/(, line |:)\d+/, `$1${shown}`).replace(/^\w+\.java/, visible.name)
          : mention.replace(/(?<=")[^"]+(?=")|^[^":]+(?=:)/, "<set-up>");
      result += text.slice(done, start) + replacement;
      done = end;
    }
    return result + text.slice(done);
  }
}
