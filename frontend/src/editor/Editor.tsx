import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { locale } from "../i18n/locale";
import { classes } from "../lib/classes";
import { useLatest } from "../lib/hooks";
import type { CodeView } from "./view";
import "./editor.css";

export interface Position {
  line: number;
  column?: number;
}

/** A message shown under the line that it is about. */
export interface Mark extends Position {
  severity: "error" | "warning";
  message: string;
}

/** Advice that is underlined, and shown when pointed at. */
export interface Remark extends Position {
  message: string;
}

/** What the editor shows. */
export interface Source {
  label: string;
  /** Each document keeps its own undo history, selection and scroll position. */
  documentId?: string;
  value: string;
  language: string;
  readOnly?: boolean;
  /** Applied when the array changes identity; after that, marks follow the text as it is edited. */
  marks?: readonly Mark[];
  /** Applied like marks. */
  remarks?: readonly Remark[];
  /** Moves the cursor and takes the focus whenever the object changes identity. */
  cursor?: Position;
  onChange?(value: string): void;
}

interface EditorProps extends Source {
  /** Grows with its text instead of filling its panel. */
  fitContent?: boolean;
  /** Stays plain text until it is pointed at or focused. */
  loadOnUse?: boolean;
}

/** The code editor. CodeMirror arrives in a chunk of its own; until then the code is plain text in the same place. */
export function Editor({ fitContent, loadOnUse, ...source }: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const latest = useLatest(source);
  const [used, setUsed] = useState(false);
  const [view, setView] = useState<CodeView>();
  const wanted = used || !loadOnUse || !!source.cursor;

  useLayoutEffect(() => {
    if (!wanted) return;
    import("./view").then(({ CodeView }) => {
      const element = parent.current;
      if (!element) return;
      const focused = element.matches(":focus-within");
      const created = new CodeView(element, latest.current);
      if (focused) created.focus();
      setView(created);
    });
  }, [wanted]);
  useEffect(() => () => view?.destroy(), [view]);
  const currentLocale = locale.value;
  useLayoutEffect(() => view?.show(source, currentLocale));

  return (
    <div ref={parent} class={classes("editor", fitContent && "fit-content")} onPointerEnter={() => setUsed(true)}>
      {!view && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the focus loads the editor and passes to it
        <pre class="editor-plain" tabIndex={0} onFocus={() => setUsed(true)}>
          {source.value}
        </pre>
      )}
    </div>
  );
}
