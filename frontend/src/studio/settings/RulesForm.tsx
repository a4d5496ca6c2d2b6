import { hasCode } from "../../api/errors";
import type { Rules } from "../../api/types";
import { useAction, useResource } from "../../lib/hooks";
import { Button } from "../../ui/Button";
import { Checkbox, Choices, NumberField } from "../../ui/controls";
import { Notice } from "../../ui/feedback";
import { Field, Form } from "../../ui/form";
import { ErrorNotice } from "../../ui/Loaded";
import { common } from "../../ui/messages";
import { changeProblem } from "../api";
import type { Draft } from "../draft";
import { useKept } from "../hooks";
import { t } from "./messages";

/** The rules that the author has changed, where null clears one, and all of them as they were then. */
interface Pending {
  seen: Rules;
  changes: { [K in keyof Rules]: Rules[K] | null };
}

export function RulesForm({ draft }: { draft: Draft }) {
  const languages = useResource("languages", () => draft.client.languages()).data ?? [];
  const [pending, setPending] = useKept<Pending | undefined>(draft, "rules", undefined);
  const seen = pending?.seen ?? draft.workspace.value.rules;
  const rules: Rules = Object.fromEntries(
    Object.entries({ ...seen, ...pending?.changes }).filter(([, value]) => value),
  );
  const set = (changes: Pending["changes"]) => setPending({ seen, changes: { ...pending?.changes, ...changes } });

  const apply = useAction(async () => {
    try {
      await draft.follow(await changeProblem(draft.client, draft.id, { rules, previous_rules: seen }));
      setPending(undefined);
    } catch (error) {
      if (hasCode(error, "edit_conflict")) {
        await draft.follow();
        setPending({ seen: draft.workspace.value.rules, changes: pending?.changes ?? {} });
      }
      throw error;
    }
  });
  return (
    <Form onSubmit={apply.start}>
      <div class="fields">
        <MomentField label={t.opensAt} value={rules.opens_at} onChange={(opens_at) => set({ opens_at })} />
        <MomentField label={t.dueAt} value={rules.due_at} onChange={(due_at) => set({ due_at })} />
        <NumberField
          label={t.maxAttempts}
          placeholder={t.unlimited}
          whole
          value={rules.max_attempts}
          onChange={(value) => set({ max_attempts: value ?? null })}
        />
      </div>
      <Choices
        label={t.allowedLanguages}
        options={languages.map(({ id, name }) => ({ value: id, label: name }))}
        chosen={rules.languages ?? []}
        onChange={(chosen) => set({ languages: chosen })}
      />
      <Checkbox checked={!!rules.require_sign_in} onChange={(require_sign_in) => set({ require_sign_in })}>
        {t.requireSignIn}
      </Checkbox>
      {hasCode(apply.error, "edit_conflict") ? (
        <Notice tone="warn">{t.rulesConflict}</Notice>
      ) : (
        <ErrorNotice error={apply.error} />
      )}
      <div class="row">
        <Button type="submit" variant={pending ? "primary" : "secondary"} disabled={!pending} busy={apply.busy}>
          {t.applyRules}
        </Button>
        {pending && <Button onClick={() => setPending(undefined)}>{common.cancel}</Button>}
      </div>
    </Form>
  );
}

/** A moment, shown in the browser's time zone. */
function MomentField({
  label,
  value,
  onChange,
}: {
  label: string;
  value?: string;
  onChange(value: string | null): void;
}) {
  const local = (date: Date) => new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  return (
    <Field label={label}>
      {(control) => (
        <input
          {...control}
          type="datetime-local"
          class="input"
          min="2000-01-01T00:00"
          max="9999-01-01T00:00"
          value={value ? local(new Date(value)) : ""}
          onChange={({ currentTarget: { value: text } }) => onChange(text ? new Date(text).toISOString() : null)}
        />
      )}
    </Field>
  );
}
