import type { Options } from "../contract";
import { dedent } from "./dedent";

const LINE_NUMBERS = ".linenos, .lineno, .ln, .lnt, [style*='user-select:none'], [style*='user-select: none']";

/** The code in a block, without the line numbers and buttons that site generators put among it. */
export function codeOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches(`${LINE_NUMBERS}, button, nav, script, template`)) return "";
  return node.localName === "br" ? "\n" : Array.from(node.childNodes, codeOf).join("");
}

export function elementOptions(element: HTMLElement): Options {
  const attribute = (name: string) => element.getAttribute(name) ?? undefined;
  const attributeOrScript = (name: string) => {
    const text = element.querySelector(`script[data-${name}]`)?.textContent;
    return attribute(name) ?? (text ? dedent(text) : undefined);
  };
  const blocks = [...element.querySelectorAll("pre")].filter(
    (block) => !block.closest(LINE_NUMBERS) && !block.querySelector(".lnt"),
  );
  return {
    language: attribute("lang"),
    problem: attribute("problem"),
    files: (blocks.length ? blocks : [element]).map((block) => ({
      name: block.dataset.file,
      content: dedent(codeOf(block)),
    })),
    stdin: attribute("stdin"),
    setup: attributeOrScript("setup"),
    tests: attributeOrScript("tests"),
    compare: attribute("compare"),
    readOnly: element.hasAttribute("readonly"),
  };
}
