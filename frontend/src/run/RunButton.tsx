import { Play, Square } from "lucide-preact";
import { modifierKey } from "../lib/shortcut";
import { Button } from "../ui/Button";
import { t } from "./messages";
import type { Run } from "./run";
import "./status.css";

interface RunButtonProps {
  run?: Run;
  variant?: "primary" | "secondary";
  disabled?: boolean;
  onRun(): void;
}

/** Run, which turns into Stop while there is something to stop. */
export function RunButton({ run, variant = "primary", disabled, onRun }: RunButtonProps) {
  // Beside a primary button, a phone has room for the icon alone.
  const collapses = variant === "secondary";
  if (run?.active.value && "run" in run.task) {
    return (
      <Button class="run-button" collapses={collapses} icon={Square} onClick={() => run.stop()}>
        {t.stop}
      </Button>
    );
  }
  return (
    <Button
      class="run-button"
      collapses={collapses}
      variant={variant}
      icon={Play}
      shortcut={`${modifierKey} ↵`}
      aria-keyshortcuts="Control+Enter Meta+Enter"
      disabled={disabled}
      onClick={onRun}
    >
      {t.run}
    </Button>
  );
}
