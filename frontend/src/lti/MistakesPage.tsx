import { useClient } from "../api/client";
import type { ClassInsights } from "../api/types";
import { locale } from "../i18n/locale";
import { ClassReport } from "../learn/ClassPage";
import { useResource } from "../lib/hooks";
import { Page } from "../ui/layout";
import { t } from "./messages";

/** What the students of an instructor's course get wrong most. */
export default function MistakesPage() {
  const client = useClient();
  const lang = locale.value;
  const report = useResource(lang, () => client.get<ClassInsights>("class-insights", { lang }));
  return (
    <Page title={t.mistakes} lead={t.mistakesLead}>
      <ClassReport report={report} />
    </Page>
  );
}
