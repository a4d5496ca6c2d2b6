import type { ComponentChildren } from "preact";
import { useConfirm } from "../ui/confirm";
import { t } from "./messages";

/** Replaces the code, after asking if there is work of the student's own to lose. */
export function useReplace(): [dialog: ComponentChildren, replace: (losesWork: boolean, apply: () => void) => void] {
  const [dialog, ask] = useConfirm();
  function replace(losesWork: boolean, onConfirm: () => void) {
    if (losesWork) ask({ title: t.replaceTitle, warning: t.replaceWarning, action: t.replace, onConfirm });
    else onConfirm();
  }
  return [dialog, replace];
}
