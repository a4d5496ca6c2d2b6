import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip } from "@codemirror/view";
import type { Remark } from "./Editor";
import { followEdits, offsetOf } from "./marks";

export const setRemarks = StateEffect.define<readonly Remark[]>();

/** Underlines the word, the spaces or the one character at each remark. */
function underline(doc: Text, remarks: readonly Remark[]): DecorationSet {
  const ranges = remarks.flatMap((remark) => {
    const line = doc.lineAt(offsetOf(doc, remark));
    const from = Math.max(line.from, Math.min(offsetOf(doc, remark), line.to - 1));
    const length = /^([\p{L}\d_]+|\s+|.)/u.exec(line.text.slice(from - line.from))?.[0].length;
    return length ? Decoration.mark({ class: "remark", message: remark.message }).range(from, from + length) : [];
  });
  return Decoration.set(ranges, true);
}

const remarkField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const given = transaction.effects.find((effect) => effect.is(setRemarks));
    return given ? underline(transaction.newDoc, given.value) : followEdits(decorations, transaction);
  },
  provide: (field) => EditorView.decorations.from(field),
});

const remarkTooltip = hoverTooltip(({ state }, pos) => {
  const messages = new Set<string>();
  state.field(remarkField).between(pos, pos, (_from, _to, { spec }) => void messages.add(spec.message));
  if (messages.size === 0) return null;
  const dom = document.createElement("div");
  dom.className = "remark-tooltip";
  dom.textContent = [...messages].join("\n\n");
  return { pos, create: () => ({ dom }) };
});

/** Shows remarks. Like a mark, each goes when its line is edited. */
export const remarking = [remarkField, remarkTooltip];
