import { ChartNoAxesColumn, FileText, Lightbulb, Pencil } from "lucide-preact";
import { useErrorBoundary } from "preact/hooks";
import { lazy, Route, Router, useLocation } from "preact-iso";
import { hasRole } from "../api/account";
import { useClient } from "../api/client";
import { path } from "../api/http";
import type { LTILaunch, ProblemSummary } from "../api/types";
import { useResource } from "../lib/hooks";
import { problemPath } from "../problems/api";
import { studioPath } from "../studio/api";
import { Notice } from "../ui/feedback";
import { LoadFailure } from "../ui/Loaded";
import { Tabs } from "../ui/Tabs";
import { OwnGrade } from "./Grade";
import { InnerLocation } from "./InnerLocation";
import { t } from "./messages";
import { SessionEnded, SessionLapsed } from "./Notices";
import { PICKER, Picker, PickerBar } from "./Picker";

const ProblemPage = lazy(() => import("../problems/ProblemPage"));
const StudioPage = lazy(() => import("../studio/StudioPage"));
const EditorPage = lazy(() => import("../studio/EditorPage"));
const ClassPage = lazy(() => import("./ClassPage"));
const MistakesPage = lazy(() => import("./MistakesPage"));
const MISTAKES = "/mistakes";
const PAGES = /^\/(picker$|problems\/|studio|class\/)/;

/** All that a launch opens: an activity, or the picker that makes one. */
export function Course({ launch }: { launch: LTILaunch }) {
  const { account } = useClient();
  const user = account.user.value;
  const [error, retry] = useErrorBoundary();
  if (!user) return <SessionEnded back={launch.return_url} />;
  if (error) return <LoadFailure error={error} onRetry={retry} />;
  const { problem, graded } = launch;
  const instructs = hasRole(user, "teacher");
  return (
    <InnerLocation start={problem ? problemPath(problem) : PICKER} scope={PAGES}>
      {!problem && <PickerBar />}
      {problem && (
        <div class="row wrap course-bar">
          {instructs ? <Sections problem={problem} /> : <span class="muted">{user.name}</span>}
          <span class="spacer" />
          {!instructs && graded && !account.lapsed.value && <OwnGrade problem={problem} />}
        </div>
      )}
      {account.lapsed.value && <SessionLapsed back={launch.return_url} />}
      {problem && instructs && !graded && <Notice tone="warn">{t.notGraded}</Notice>}
      <Router>
        <Route path="/problems/:id" component={ProblemPage} />
        <Route path="/studio" component={StudioPage} />
        <Route path="/studio/:id/:section?" component={EditorPage} />
        <Route path="/class/:id" component={ClassPage} />
        <Route path={MISTAKES} component={MistakesPage} />
        <Route path={PICKER} component={Picker} />
      </Router>
    </InnerLocation>
  );
}

function Sections({ problem }: { problem: string }) {
  const client = useClient();
  const { path: here, route } = useLocation();
  const editable = useResource(problem, () => client.get<ProblemSummary>(path`problems/${problem}`)).data?.editable;
  const tabs = [
    { id: problemPath(problem), label: t.studentView, icon: FileText },
    { id: path`/class/${problem}`, label: t.class, icon: ChartNoAxesColumn },
    { id: MISTAKES, label: t.mistakes, icon: Lightbulb },
    ...(editable ? [{ id: studioPath(problem), label: t.edit, icon: Pencil }] : []),
  ];
  const selected = tabs.find(({ id }) => id.split("/")[1] === here.split("/")[1])?.id ?? problemPath(problem);
  return <Tabs label={t.sections} tabs={tabs} selected={selected} onSelect={route} />;
}
