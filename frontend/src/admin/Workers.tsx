import { useEffect, useRef } from "preact/hooks";
import { useClient } from "../api/client";
import type { Workers as WorkerList, WorkerState } from "../api/types";
import { findLanguage } from "../code/findLanguage";
import { formatDate, formatNumber } from "../i18n/format";
import { useResource } from "../lib/hooks";
import { usePoll } from "../lib/poll";
import { Table } from "../ui/controls";
import { Badge, Notice, type Tone } from "../ui/feedback";
import { Panel } from "../ui/layout";
import { t } from "./workerMessages";

const REFRESH_MS = 2000;
const tones: Record<WorkerState, Tone> = { ready: "good", draining: "warn", refused: "bad" };

/** Shows nothing on a server that judges on its own machine. `onChange` hears when the ready workers change. */
export function Workers({ onChange }: { onChange(): void }) {
  const client = useClient();
  const list = useResource("workers", () => Promise.all([client.get<WorkerList>("workers"), client.languages()]));
  usePoll(list.reload, REFRESH_MS);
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
          <Table label={t.list}>
            <thead>
              <tr>
                <th>{t.name}</th>
                <th>{t.state}</th>
                <th>{t.languages}</th>
                <th class="figures wide-only">{t.busy}</th>
                <th class="figures wide-only">{t.judged}</th>
                <th class="wide-only">{t.started}</th>
              </tr>
            </thead>
            <tbody>
              {workers.map((worker) => (
                <tr key={worker.id}>
                  <th scope="row">{worker.name}</th>
                  <td>
                    <Badge tone={tones[worker.state]}>{t[worker.state]}</Badge>
                  </td>
                  {worker.state === "refused" ? (
                    <td colSpan={4}>{t.otherVersion(worker.version, version)}</td>
                  ) : (
                    <>
                      <td>{worker.languages.map((id) => findLanguage(languages, id)?.name ?? id).join(", ")}</td>
                      <td class="figures wide-only">
                        {formatNumber(worker.busy)} / {formatNumber(worker.threads)}
                      </td>
                      <td class="figures wide-only">{formatNumber(worker.judged)}</td>
                      <td class="muted wide-only">{formatDate(worker.started_at)}</td>
                    </>
                  )}
                </tr>
              ))}
            </tbody>
          </Table>
        </Panel>
      )}
    </>
  );
}
