import { Plus, Trash } from "lucide-preact";
import type { Test } from "../api/types";
import { t as results } from "../results/messages";
import { Button, IconButton } from "../ui/Button";
import { TextArea } from "../ui/form";
import { changed, without } from "./draft";
import { t } from "./messages";

export function TestList({ tests, onChange }: { tests: Test[]; onChange(tests: Test[]): void }) {
  return (
    <>
      <p class="muted">{t.idle}</p>
      {tests.map((test, i) => (
        <fieldset key={i} class="compare-test" aria-label={results.test(String(i + 1))}>
          {(["input", "expected"] as const).map((part) => (
            <TextArea
              key={part}
              label={results[part]}
              value={test[part]}
              rows={3}
              mono
              onChange={(text) => onChange(changed(tests, i, { [part]: text }))}
            />
          ))}
          <IconButton
            icon={Trash}
            label={t.removeTest}
            disabled={tests.length === 1}
            onClick={() => onChange(without(tests, i))}
          />
        </fieldset>
      ))}
      <div>
        <Button icon={Plus} onClick={() => onChange([...tests, { input: "", expected: "" }])}>
          {t.addTest}
        </Button>
      </div>
    </>
  );
}
