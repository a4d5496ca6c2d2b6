import { RotateCcw, SendHorizontal } from "lucide-preact";
import { LanguageSelect, Unavailable } from "../code/LanguageSelect";
import type { Program } from "../code/program";
import { useReplace } from "../code/useReplace";
import { modifierKey } from "../lib/shortcut";
import { RunButton } from "../run/RunButton";
import { Button, IconButton } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { t } from "./messages";
import type { Solving } from "./useSolving";

export function SolvingLanguage({ solving: { language, languages, chooseLanguage } }: { solving: Solving }) {
  return language ? <LanguageSelect languages={languages} value={language.id} onChange={chooseLanguage} /> : null;
}

/** Says why nothing can be submitted, if that is so. */
export function SolvingObstacle({ solving: { language, canSubmit } }: { solving: Solving }) {
  if (canSubmit && !language?.no_worker) return null;
  return language ? <Unavailable language={language} /> : <Notice tone="warn">{t.noLanguage}</Notice>;
}

export function SolvingButtons({ solving }: { solving: Solving }) {
  return (
    <>
      {solving.canTry && <RunButton run={solving.run} variant="secondary" onRun={solving.tryVisible} />}
      <Button
        variant="primary"
        icon={SendHorizontal}
        title={`${modifierKey}+Shift+Enter`}
        busy={solving.judging}
        disabled={!solving.canSubmit}
        onClick={solving.submit}
      >
        {t.submit}
      </Button>
    </>
  );
}

export function ResetButton({ program }: { program: Program }) {
  const [confirmation, replace] = useReplace();
  const reset = () => replace(true, () => program.replace(program.original));
  return (
    <>
      <IconButton icon={RotateCcw} label={t.resetCode} disabled={!program.changed.value} onClick={reset} />
      {confirmation}
    </>
  );
}
