import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Button";
import { common } from "./messages";
import "./overlay.css";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing, unlike removal, hands the focus back.
    return () => dialog?.close();
  }, []);
  // That closing is reported late, when another dialog may have taken this one's place.
  const closed = () => ref.current?.isConnected && onClose();
  return (
    <dialog ref={ref} class={wide ? "dialog wide" : "dialog"} aria-labelledby={id} onClose={closed}>
      <div class="row">
        <h2 id={id} class="spacer">
          {title}
        </h2>
        <IconButton icon={X} label={common.close} onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}

export function DialogActions({ children }: { children: ComponentChildren }) {
  return <div class="row dialog-actions">{children}</div>;
}
