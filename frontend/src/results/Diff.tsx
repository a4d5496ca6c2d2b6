import { useMemo } from "preact/hooks";
import { compare, type Divergence, type Line } from "./difference";
import { t } from "./messages";
import "./diff.css";

const INVISIBLE = /([\p{Z}\p{C}\p{Default_Ignorable_Code_Point}])/u;
const SYMBOLS: Record<string, string> = { " ": "·", "\t": "→", "\n": "↵", "\r": "CR" };
const CONTEXT_CHARACTERS = 60;
const CHANGED_CHARACTERS = 200;

interface DiffProps {
  expected: string;
  actual: string;
  /** The judge has said where they differ, so only a character that may deceive the eye needs naming. */
  explained?: boolean;
}

/** The expected output beside the actual, with differences that have no shape given one. */
export function Diff({ expected, actual, explained }: DiffProps) {
  const { rows, first } = useMemo(() => compare(expected, actual), [expected, actual]);
  return (
    <div class="diff">
      <table>
        <thead>
          <tr>
            <th>{t.expected}</th>
            <th>{t.actual}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} class={row.kind}>
              {row.kind === "folded" ? (
                <td colSpan={2}>{t.folded(row.lines)}</td>
              ) : (
                <>
                  <Side line={row.expected} tone="good" />
                  <Side line={row.actual} tone="bad" />
                </>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {first && !(explained && isPlain(first)) && <p>{explain(first)}</p>}
    </div>
  );
}

function Side({ line, tone }: { line?: Line; tone: "good" | "bad" }) {
  if (!line) return <td class="absent" />;
  const [before, changed, after] = line.parts;
  const lead = before.length > CONTEXT_CHARACTERS ? `…${before.slice(-CONTEXT_CHARACTERS)}` : before;
  return (
    <td data-tone={tone} data-line={line.number}>
      {lead.replace("\n", "")}
      {changed && <mark>{visible(clip(changed, CHANGED_CHARACTERS))}</mark>}
      {clip(after, CONTEXT_CHARACTERS).replace("\n", "")}
    </td>
  );
}

function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

function visible(text: string) {
  return text.split(INVISIBLE).map((piece, index) =>
    index % 2 ? (
      <span key={index} class="invisible">
        {SYMBOLS[piece] ?? codePoint(piece)}
      </span>
    ) : (
      piece
    ),
  );
}

function codePoint(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

function isPlain({ expected = "", actual = "" }: Divergence): boolean {
  return /^[ -~\t\n]*$/.test(expected + actual);
}

function explain(divergence: Divergence): string {
  const { line, column, expected, actual } = divergence;
  const name = (character?: string) => {
    if (character === undefined) return t.endOfOutput;
    const word = { "\n": t.endOfLine, " ": t.space, "\t": t.tab }[character];
    if (word) return word;
    if (INVISIBLE.test(character)) return codePoint(character);
    // Letters of different alphabets can look the same.
    return isPlain(divergence) ? `“${character}”` : `“${character}” (${codePoint(character)})`;
  };
  return t.divergence(line, column, name(expected), name(actual));
}
