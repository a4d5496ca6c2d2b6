import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Run } from "../run/run";
import { t } from "./messages";

// The server cannot say when a program is waiting, so its source tells whether to offer it the keyboard.
const READS_INPUT = /input|stdin|scanf|\bcin\b|getchar|gets\b|System\.in|readline|prompt|(open|Sync)\(0/i;

/** The line being typed, where a terminal's cursor would be. */
export function Prompt({ run }: { run: Run }) {
  const input = useRef<HTMLInputElement>(null);
  const [line, setLine] = useState("");
  const lender = useRef<HTMLElement>(null);

  useEffect(() => {
    if (!input.current || !run.files.some(({ content }) => READS_INPUT.test(content))) return;
    lender.current = (input.current.getRootNode() as Document | ShadowRoot).activeElement as HTMLElement | null;
    input.current.focus({ preventScroll: true });
  }, [run]);
  useLayoutEffect(() => {
    const element = input.current;
    return () => {
      if (element?.matches(":focus")) lender.current?.focus({ preventScroll: true });
    };
  }, []);

  function send(text: string, rest = "") {
    if (text) run.type(text);
    setLine(rest);
  }

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.isComposing || event.metaKey) return;
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    if (!event.ctrlKey && event.key === "Enter") {
      send(`${value}\n`);
    } else if (event.ctrlKey && event.code === "KeyD") {
      send(value);
      run.endInput();
    } else if (event.ctrlKey && event.code === "KeyC" && selectionStart === selectionEnd) {
      run.stop();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** Sends the whole lines of a paste, which the field would otherwise join into one. */
  function onPaste(event: ClipboardEvent) {
    const text = line + (event.clipboardData?.getData("text").replace(/\r\n?/g, "\n") ?? "");
    const end = text.lastIndexOf("\n") + 1;
    if (end === 0) return;
    event.preventDefault();
    send(text.slice(0, end), text.slice(end));
  }

  return (
    <span class="prompt" data-line={line}>
      <input
        ref={input}
        value={line}
        size={1}
        placeholder=" "
        aria-label={t.typedInput}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="send"
        onInput={(event) => setLine(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
    </span>
  );
}
