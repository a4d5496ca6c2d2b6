import { StateEffect, StateField, type Text } from "@codemirror/state";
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

/** Shows marks. Each goes when its line is edited, and the others stay with their lines. */
export const markField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, { effects, changes, startState, newDoc }) {
    for (const effect of effects) {
      if (effect.is(setMarks)) return decorate(newDoc, effect.value);
    }
    const untouched = (offset: number) => {
      const { from, to } = startState.doc.lineAt(offset);
      return !changes.touchesRange(from, to);
    };
    return changes.empty ? decorations : decorations.update({ filter: untouched }).map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
