import { useEffect, useRef } from "preact/hooks";
import { useClient } from "../api/client";
import type { Workers as WorkerList, WorkerState } from "../api/types";
import { findLanguage } from "../code/findLanguage";
import { formatDate, formatNumber, formatScore } from "../i18n/format";
import { usePolled } from "../lib/poll";
import { Badge, Notice, type Tone } from "../ui/feedback";
import { Panel } from "../ui/layout";
import { Table } from "../ui/Table";
import { t } from "./workerMessages";

const REFRESH_MS = 2000;
const tones: Record<WorkerState, Tone> = { ready: "good", draining: "warn", refused: "bad" };

/** Shows nothing on a server that judges on its own machine. `onChange` hears when the ready workers change. */
export function Workers({ onChange }: { onChange(): void }) {
  const client = useClient();
  const list = usePolled("workers", REFRESH_MS, () =>
    Promise.all([client.get<WorkerList>("workers"), client.languages()]),
  );
  const ready = list.data?.[0].workers.filter((worker) => worker.state === "ready");
  const ids = ready?.map(({ id }) => id).join();
  const before = useRef(ids);
  useEffect(() => {
    if (before.current !== undefined && before.current !== ids) onChange();
    before.current = ids;
  }, [ids, onChange]);
  if (!ready || !list.data?.[0].enabled) return null;
  const [{ connected, version, workers }, languages] = list.data;
  const missing = languages.filter(({ id }) => !ready.some((worker) => worker.languages.includes(id)));
  const warning = !connected
    ? t.disconnected
    : ready.length === 0
      ? t.none
      : missing.length > 0 && t.missing(missing.map(({ name }) => name).join(", "));
  return (
    <>
      {warning && <Notice tone="warn">{warning}</Notice>}
      {workers.length > 0 && (
        <Panel label={t.workers} head={<h2 class="panel-title">{t.workers}</h2>}>
          <Table
            label={t.list}
            rows={workers}
            keyOf={({ id }) => id}
            columns={[
              { title: t.name, cell: ({ name }) => name },
              { title: t.state, cell: ({ state }) => <Badge tone={tones[state]}>{t[state]}</Badge> },
              {
                title: t.languages,
                cell: (worker) =>
                  worker.state === "refused"
                    ? t.otherVersion(worker.version, version)
                    : worker.languages.map((id) => findLanguage(languages, id)?.name ?? id).join(", "),
              },
              {
                title: t.busy,
                class: "figures wide-only",
                cell: ({ state, busy, threads }) => state !== "refused" && formatScore(busy, threads),
              },
              { title: t.judged, class: "figures wide-only", cell: ({ judged }) => formatNumber(judged) },
              { title: t.started, class: "muted wide-only", cell: ({ started_at }) => formatDate(started_at) },
            ]}
          />
        </Panel>
      )}
    </>
  );
}
