import { Annotation, Compartment, EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { locale } from "../i18n/locale";
import type { Locale } from "../i18n/tags";
import type { Source } from "./Editor";
import { loadLanguage } from "./languages";
import { markField, offsetOf, setMarks } from "./marks";
import { phrases } from "./phrases";
import { remarking, setRemarks } from "./remarks";
import { setup } from "./setup";

interface SavedDocument {
  state: EditorState;
  scroll: StateEffect<unknown>;
  marks: Source["marks"];
  remarks: Source["remarks"];
}

const fromOutside = Annotation.define<true>();

/** Keeps one CodeMirror view in step with a Source. */
export class CodeView {
  private readonly view: EditorView;
  private readonly options = new Compartment();
  private readonly syntax = new Compartment();
  private readonly documents = new Map<string | undefined, SavedDocument>();
  private marks: Source["marks"];
  private remarks: Source["remarks"];
  private cursor: Source["cursor"];
  private configuration = "";

  constructor(
    parent: HTMLElement,
    private source: Source,
  ) {
    this.view = new EditorView({ parent, state: this.createState(source.value) });
    this.show(source, locale.peek());
  }

  show(source: Source, interfaceLocale: Locale): void {
    if (source.documentId !== this.source.documentId) this.switchTo(source);
    this.source = source;
    const { view } = this;

    const text = view.state.toText(source.value);
    if (!text.eq(view.state.doc)) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: fromOutside.of(true),
      });
    }
    const configuration = [source.documentId, source.language, source.label, source.readOnly, interfaceLocale].join();
    if (configuration !== this.configuration) {
      this.configuration = configuration;
      this.configure(interfaceLocale);
    }
    if (source.marks !== this.marks) {
      this.marks = source.marks;
      view.dispatch({ effects: setMarks.of(source.marks ?? []) });
    }
    if (source.remarks !== this.remarks) {
      this.remarks = source.remarks;
      view.dispatch({ effects: setRemarks.of(source.remarks ?? []) });
    }
    if (source.cursor && source.cursor !== this.cursor) {
      const anchor = offsetOf(view.state.doc, source.cursor);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 80 }) });
      this.focus();
    }
    this.cursor = source.cursor;
  }

  focus(): void {
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  private switchTo({ documentId, value }: Source): void {
    const { view, marks, remarks } = this;
    this.documents.set(this.source.documentId, { state: view.state, scroll: view.scrollSnapshot(), marks, remarks });
    const saved = this.documents.get(documentId);
    view.setState(saved?.state ?? this.createState(value));
    if (saved) view.dispatch({ effects: saved.scroll });
    this.marks = saved?.marks;
    this.remarks = saved?.remarks;
  }

  private createState(doc: string): EditorState {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) {
        this.source.onChange?.(state.doc.toString());
      }
    });
    return EditorState.create({
      doc,
      extensions: [setup, markField, remarking, listener, this.options.of([]), this.syntax.of([])],
    });
  }

  private async configure(interfaceLocale: Locale): Promise<void> {
    const { label, language, readOnly } = this.source;
    const options: Extension = [
      EditorState.readOnly.of(!!readOnly),
      EditorState.phrases.of(phrases[interfaceLocale]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    ];
    this.view.dispatch({ effects: this.options.reconfigure(options) });
    const syntax = await loadLanguage(language);
    if (language === this.source.language) this.view.dispatch({ effects: this.syntax.reconfigure(syntax) });
  }
}
