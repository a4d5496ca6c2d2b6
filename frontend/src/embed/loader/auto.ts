import { standalone } from "./assets";
import { dedent } from "./dedent";
import { enhance } from "./enhance";
import { codeOf } from "./options";

const SHIPPED = `python py python3 javascript js${standalone ? "" : " c cpp c++ java"}`;
/** What MkDocs Material, Sphinx, Hugo and Docusaurus put around a block. */
const WRAPPER = "div.highlight, div.codehilite, div.theme-code-block";
const LANGUAGE_CLASS = /(?:^|\s)(?:language|highlight)-(\S+)/;

/** Makes a page's existing code blocks runnable, now and whenever the site swaps its content. */
export function upgradeCodeBlocks(server: string, languageList: string): void {
  const languages = (languageList || SHIPPED).toLowerCase().split(/[\s,]+/);
  const seen = new WeakSet<Element>();

  function scan() {
    for (const pre of document.querySelectorAll("pre")) {
      if (seen.has(pre)) continue;
      seen.add(pre);
      const language = languageOf(pre);
      const isSession = codeOf(pre).trimStart().startsWith(">>>");
      if (language && languages.includes(language) && !isSession && !pre.closest("try-out, .no-run, .linenos")) {
        upgrade(pre, language, server);
      }
    }
  }
  function start() {
    scan();
    new MutationObserver(scan).observe(document.body, { childList: true, subtree: true });
  }
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
}

function languageOf(pre: HTMLElement): string | undefined {
  const wrapper = pre.closest(WRAPPER);
  const labels = [pre.querySelector("code"), pre, wrapper, wrapper?.parentElement];
  return labels.map((element) => LANGUAGE_CLASS.exec(element?.className ?? "")?.[1]?.toLowerCase()).find(Boolean);
}

// A shadow root on the site's own wrapper leaves its DOM as it was, so that its styles and its framework notice nothing.
function upgrade(pre: HTMLElement, language: string, server: string): void {
  const host = pre.closest<HTMLElement>(WRAPPER) ?? wrap(pre);
  if (host.shadowRoot) return;
  host.dataset.tryout = language;
  enhance(host, server, () => {
    // The site may have redrawn the block since. Where there are two, the first holds line numbers.
    const block = [...host.querySelectorAll("pre")].at(-1) ?? pre;
    return { language, files: [{ content: dedent(codeOf(block)) }], readOnly: false };
  });
}

function wrap(pre: HTMLElement): HTMLElement {
  if (pre.parentElement?.dataset.tryout) return pre.parentElement;
  const wrapper = document.createElement("div");
  pre.replaceWith(wrapper);
  wrapper.append(pre);
  return wrapper;
}
