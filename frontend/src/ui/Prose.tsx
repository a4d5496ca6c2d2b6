import { useLayoutEffect, useRef } from "preact/hooks";
import "./prose.css";

/** Shows HTML that the server has sanitised, and typesets its formulas. Pass nothing else as `html`. */
export function Prose({ html, lang }: { html: string; lang?: string }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = ref.current;
    if (!root) return;
    root.innerHTML = html;
    for (const link of root.querySelectorAll("a:not([href^='#'])")) {
      Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
    }
    for (const scroller of root.querySelectorAll<HTMLElement>("pre, table")) scroller.tabIndex = 0;
    if (root.querySelector(".math")) import("./formulas").then(({ typeset }) => typeset(root));
  }, [html]);
  return <div ref={ref} class="prose" lang={lang || undefined} />;
}
