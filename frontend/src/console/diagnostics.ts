import type { File } from "../api/types";
import type { Mark, Position } from "../editor/Editor";

export interface Location extends Position {
  file: string;
}

/** A place in the student's code that some text mentions, and where in the text it does. */
export interface Mention extends Location {
  start: number;
  end: number;
}

// Python writes `File "main.py", line 3`; gcc, javac, the JVM and JavaScript write `main.c:3`, perhaps with a column.
const LOCATION = /File "([^"\n]{1,255})", line (\d+)|(?<![^\s(])(?:file:\/\/)?([^\s():]{1,255}\.\w+):(\d+)(?::(\d+))?/g;
const COMPILER_MESSAGE = /^: (?:fatal )?(error|warning): (.*)/;
const EXCEPTION = /^(?:Uncaught |Exception in thread "[^"]*" |Caused by: )?([\w.$]*(?:Error|Exception)\b.*)/;
const MAX_MARKS = 20;

/** Finds the places in `files` that a compiler's output or a stack trace names. */
export function findMentions(text: string, files: readonly File[]): Mention[] {
  return [...text.matchAll(LOCATION)].flatMap((match) => {
    const file = ownFile(match[1] ?? match[3] ?? "", files);
    if (!file) return [];
    const column = match[5] ? Number(match[5]) : undefined;
    return { file, line: Number(match[2] ?? match[4]), column, start: match.index, end: match.index + match[0].length };
  });
}

function ownFile(path: string, files: readonly File[]): string | undefined {
  // Both engines show the work folder as /box.
  const relative = path.replaceAll("\\", "/").replace(/^(\/box\/|\.\/)/, "");
  const named = files.find(({ name }) => name === relative);
  const javaClass = /^(?:[\w/]+\/)?(\w+)\.java$/.exec(relative)?.[1];
  if (named || !javaClass) return named?.name;
  // A Java file is compiled under its public class's name, and the JVM leaves out its folders.
  const declaration = new RegExp(`\\b(class|interface|enum|record)\\s+${javaClass}\\b`);
  return files.find(({ content }) => declaration.test(content))?.name;
}

/** The marks that a compiler's output or a stack trace puts on each file. */
export function findMarks(text: string, files: readonly File[]): Map<string, Mark[]> {
  const lines = text.split("\n");
  const marks = [...compilerMarks(lines, files), ...exceptionMarks(lines, files)].slice(0, MAX_MARKS);
  return new Map(files.map(({ name }) => [name, marks.filter(({ file }) => file === name)]));
}

type FileMark = Mark & Location;

function markAt({ file, line, column }: Location, severity: Mark["severity"], message: string): FileMark {
  return { file, line, column, severity, message: message.slice(0, 300) };
}

function compilerMarks(lines: string[], files: readonly File[]): FileMark[] {
  return lines.flatMap((line) => {
    const [mention] = findMentions(line, files);
    const [, severity, message] = (mention?.start === 0 && COMPILER_MESSAGE.exec(line.slice(mention.end))) || [];
    return mention && message ? markAt(mention, severity === "error" ? "error" : "warning", message) : [];
  });
}

/** Marks the innermost of the student's frames with the exception that ended the program. */
function exceptionMarks(lines: string[], files: readonly File[]): FileMark[] {
  const isFrame = (line: string) => /^\s+File "/.test(line);
  const lastFrame = lines.findLastIndex(isFrame);
  if (lastFrame >= 0) {
    // Python lists the innermost frame last, and then the exception.
    const mention = findMentions(lines.filter(isFrame).join("\n"), files).at(-1);
    const message = lines.slice(lastFrame).find((line) => /^\S/.test(line));
    return mention && message ? [markAt(mention, "error", message)] : [];
  }
  // JavaScript and Java give the exception, and then the innermost frame. Node puts a syntax error's place before it.
  const thrown = lines.findLastIndex((line) => EXCEPTION.test(line));
  const message = EXCEPTION.exec(lines[thrown] ?? "")?.[1];
  if (!message) return [];
  const mention =
    findMentions(lines.slice(thrown + 1).join("\n"), files)[0] ??
    findMentions(lines.slice(0, thrown).join("\n"), files).at(-1);
  return mention ? [markAt(mention, "error", message)] : [];
}
