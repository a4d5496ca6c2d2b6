import {
  ArrowLeft,
  ChartNoAxesColumn,
  Code,
  FileText,
  FlaskConical,
  Folder,
  ListChecks,
  Scale,
  Settings,
  ShieldCheck,
} from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { useLocation, useRoute } from "preact-iso";
import { useClient } from "../api/client";
import type { Outline } from "../api/types";
import { useResource, useTitle } from "../lib/hooks";
import { usePoll } from "../lib/poll";
import { LinkButton } from "../ui/Button";
import { Badge, Notice, Skeleton } from "../ui/feedback";
import { ErrorNotice, Loaded } from "../ui/Loaded";
import { Workspace } from "../ui/layout";
import { Tabs } from "../ui/Tabs";
import { studioPath } from "./api";
import { CodeSection } from "./CodeSection";
import { CheckerSection } from "./checker/CheckerSection";
import { Draft } from "./draft";
import { FilesSection } from "./FilesSection";
import { GradingSection } from "./grading/GradingSection";
import { useLive } from "./hooks";
import { t } from "./messages";
import { Publish } from "./publishing/Publish";
import { VerifySection } from "./publishing/Verification";
import { ResultsSection } from "./results/ResultsSection";
import { StatementSection } from "./StatementSection";
import { SaveControls } from "./saving/SaveControls";
import { SettingsSection } from "./settings/SettingsSection";
import { TestsSection } from "./tests/TestsSection";
import "./studio.css";

const FOLLOW_MS = 5000;

const sections = {
  statement: { icon: FileText, view: StatementSection },
  tests: { icon: ListChecks, view: TestsSection },
  checker: { icon: FlaskConical, view: CheckerSection },
  grading: { icon: Scale, view: GradingSection },
  code: { icon: Code, view: CodeSection },
  verify: { icon: ShieldCheck, view: VerifySection },
  results: { icon: ChartNoAxesColumn, view: ResultsSection },
  files: { icon: Folder, view: FilesSection },
  settings: { icon: Settings, view: SettingsSection },
};
const sectionIds = Object.keys(sections) as (keyof typeof sections)[];

export default function EditorPage() {
  const client = useClient();
  const { id = "", section } = useRoute().params;
  const resource = useResource(id, () => Draft.open(client, id));
  return <Loaded resource={resource}>{(draft) => <ProblemEditor key={id} draft={draft} section={section} />}</Loaded>;
}

function ProblemEditor({ draft, section }: { draft: Draft; section?: string }) {
  const { route } = useLocation();
  const { id, title, state, system_errors } = draft.workspace.value;
  const selected = sectionIds.find((each) => each === section) ?? "statement";
  const { view: View } = sections[selected];
  const outline = useOutline(draft);
  useTitle(title);
  // The next save or question reports a server that cannot be reached.
  usePoll(() => draft.watch().catch(() => {}), FOLLOW_MS);
  useUnloadWarning(draft.volatile.value);

  const toolbar = (
    <>
      <a href="/studio" class="button quiet icon-only" aria-label={t.yourProblems} title={t.yourProblems}>
        <ArrowLeft />
      </a>
      <h1 class="studio-title">{title}</h1>
      <span class="wide-only">
        <Badge tone={state === "published" ? "good" : "neutral"}>{t[state]}</Badge>
      </span>
      <span class="spacer" />
      {!draft.readOnly && <SaveControls draft={draft} />}
      {outline.data && <Publish draft={draft} outline={outline.data} />}
    </>
  );
  const tabs = sectionIds.map((each) => ({ id: each, label: t[each], icon: sections[each].icon }));
  return (
    <Workspace toolbar={toolbar}>
      <div class="studio-tabs">
        <Tabs
          label={t.sections}
          tabs={tabs}
          selected={selected}
          onSelect={(next) => route(studioPath(id, next), true)}
        />
      </div>
      {system_errors > 0 && selected !== "results" && (
        <Notice tone="bad" action={<LinkButton href={studioPath(id, "results")}>{t.open}</LinkButton>}>
          {t.systemErrors(system_errors)}
        </Notice>
      )}
      {draft.readOnly && !["verify", "results"].includes(selected) && <Notice>{t.readOnly}</Notice>}
      {draft.dirty.value && draft.base.value.revision < draft.workspace.value.revision && (
        <Notice tone="warn">{t.behind}</Notice>
      )}
      {draft.volatile.value && <Notice tone="warn">{t.volatile}</Notice>}
      <div class="studio-section" role="tabpanel" aria-label={t[selected]}>
        {outline.data ? <View draft={draft} outline={outline.data} /> : !outline.error && <Skeleton />}
      </div>
      <ErrorNotice error={outline.error} />
      {outline.data?.fault && <Notice tone="bad">{outline.data.fault}</Notice>}
    </Workspace>
  );
}

/** A draft that is invalid for a moment keeps its last good lists, beside the fault. */
function useOutline(draft: Draft) {
  const valid = useRef<Outline>(undefined);
  return useLive([draft.edit.value], async (abort) => {
    const outline = await draft.ask("outline", {}, abort);
    if (!outline.fault) valid.current = outline;
    return { ...(valid.current ?? outline), fault: outline.fault, script_faults: outline.script_faults };
  });
}

function useUnloadWarning(wanted: boolean): void {
  useEffect(() => {
    if (!wanted) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [wanted]);
}
