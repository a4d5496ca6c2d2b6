import { StateEffect, StateField, type Text, type Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Mark, Position } from "./Editor";

export const setMarks = StateEffect.define<readonly Mark[]>();

/** Where a position falls. Without a column that is the line's first word. */
export function offsetOf(doc: Text, { line, column }: Position): number {
  const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + (column ? column - 1 : text.length - text.trimStart().length), to);
}

class Note extends WidgetType {
  constructor(private readonly mark: Mark) {
    super();
  }

  toDOM(): HTMLElement {
    const note = document.createElement("div");
    note.className = `mark-note ${this.mark.severity}`;
    note.textContent = this.mark.message;
    return note;
  }
}

function decorate(doc: Text, marks: readonly Mark[]): DecorationSet {
  const ranges = marks.flatMap((mark) => {
    const line = doc.lineAt(offsetOf(doc, mark));
    return [
      Decoration.line({ class: `mark-line ${mark.severity}` }).range(line.from),
      Decoration.widget({ widget: new Note(mark), block: true, side: 1 }).range(line.to),
    ];
  });
  return Decoration.set(ranges, true);
}

/** Drops the decorations whose line is edited, and keeps the others with their lines. */
export function followEdits(decorations: DecorationSet, { changes, startState }: Transaction): DecorationSet {
  const untouched = (offset: number) => {
    const { from, to } = startState.doc.lineAt(offset);
    return !changes.touchesRange(from, to);
  };
  return changes.empty ? decorations : decorations.update({ filter: untouched }).map(changes);
}

/** Shows marks. */
export const markField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const given = transaction.effects.find((effect) => effect.is(setMarks));
    return given ? decorate(transaction.newDoc, given.value) : followEdits(decorations, transaction);
  },
  provide: (field) => EditorView.decorations.from(field),
});
