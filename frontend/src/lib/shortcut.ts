import { useEffect } from "preact/hooks";
import { useLatest } from "./hooks";

export const modifierKey = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";

/** Ctrl/Cmd+Enter runs; with Shift it submits. */
export interface RunShortcuts {
  run(): void;
  submit?(): void;
}

export function handleRunShortcuts(event: KeyboardEvent, shortcuts: RunShortcuts): void {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  // The page behind a dialog is out of reach, and a new run could take the dialog away.
  if (event.target instanceof Element && event.target.closest("dialog")) return;
  event.preventDefault();
  if (event.repeat) return;
  if (event.shiftKey) shortcuts.submit?.();
  else shortcuts.run();
}

/** Listens on the whole page, wherever the focus is. */
export function useRunShortcuts(shortcuts: RunShortcuts): void {
  const latest = useLatest(shortcuts);
  useEffect(() => {
    const listener = (event: KeyboardEvent) => handleRunShortcuts(event, latest.current);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
