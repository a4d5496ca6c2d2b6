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
    } catch {
      formula.textContent = tex;
    }
  }
}
