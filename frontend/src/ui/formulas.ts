import katex from "katex";

/** Replaces the TeX in a statement's formulas. A formula that does not parse stays as it was written. */
export function typeset(root: HTMLElement): void {
  // Fonts cannot be declared inside a shadow root, so an embed leaves the layout to the browser's MathML.
  const output = root.getRootNode() instanceof ShadowRoot ? "mathml" : "htmlAndMathml";
  for (const formula of root.querySelectorAll<HTMLElement>(".math:not(.typeset)")) {
    const tex = formula.textContent ?? "";
    const displayMode = formula.classList.contains("display");
    try {
      katex.render(tex, formula, { output, displayMode, maxSize: 20, strict: false });
      formula.classList.add("typeset");
      if (!displayMode) holdPunctuation(formula);
    } catch {
      formula.textContent = tex;
    }
  }
}

const OPENING = /[\p{Ps}\p{Pi}]{1,4}$/u;
const CLOSING = /^(?:-\p{L}+|[\p{Pe}\p{Pf}\p{Po}])+/u;

/** A line may break on either side of a typeset formula, so a bracket, a comma or "-th" goes into one box with it. */
function holdPunctuation(formula: HTMLElement): void {
  const before = takeText(formula.previousSibling, OPENING);
  const after = takeText(formula.nextSibling, CLOSING);
  if (!before && !after) return;
  formula.prepend(before);
  formula.append(after);
  formula.classList.add("punctuated");
}

function takeText(node: Node | null, pattern: RegExp): string {
  if (!(node instanceof Text)) return "";
  const taken = pattern.exec(node.data)?.[0] ?? "";
  node.data = node.data.replace(pattern, "");
  return taken;
}
