import { Box, Cpu, RotateCw } from "lucide-preact";
import { useClient } from "../api/client";
import type { Engines, Load } from "../api/types";
import { findLanguage } from "../code/findLanguage";
import { formatDuration, formatNumber } from "../i18n/format";
import { useResource } from "../lib/hooks";
import { usePolled } from "../lib/poll";
import { Button } from "../ui/Button";
import { Badge } from "../ui/feedback";
import { Loaded } from "../ui/Loaded";
import { Panel } from "../ui/layout";
import { t } from "./messages";
import { Workers } from "./Workers";

const REFRESH_MS = 1500;
const icons = { wasm: Box, native: Cpu };

export function Status() {
  const client = useClient();
  const load = usePolled("queue", REFRESH_MS, () => client.get<Load>("queue"));
  const state = useResource("engines", () => Promise.all([client.get<Engines>("engines"), client.languages()]));
  const head = (
    <>
      <h2 class="panel-title spacer">{t.engines}</h2>
      <Button variant="quiet" icon={RotateCw} onClick={state.reload}>
        {t.checkAgain}
      </Button>
    </>
  );
  return (
    <>
      <Panel label={t.queue} head={<h2 class="panel-title">{t.queue}</h2>}>
        <Loaded resource={load}>
          {({ busy, threads, active, max_active, waiting }) => (
            <dl class="gauges">
              <Gauge label={t.busy} value={busy} max={threads} />
              <Gauge label={t.active} value={active} max={max_active} />
              <Gauge label={t.waiting} value={waiting} />
            </dl>
          )}
        </Loaded>
      </Panel>
      <Workers onChange={state.reload} />
      <Panel label={t.engines} head={head}>
        <Loaded resource={state}>
          {([{ engines }, languages]) =>
            engines.map(({ engine, fault, language = "", took_ms }) => {
              const Icon = icons[engine];
              return (
                <section key={engine} class="engine" aria-label={t[engine]}>
                  <Icon />
                  <div class="spacer">
                    <h3>{t[engine]}</h3>
                    <p class="muted">
                      {t[`${engine}Hint`]}{" "}
                      {!fault && t.probed(findLanguage(languages, language)?.name ?? language, formatDuration(took_ms))}
                    </p>
                    {fault && <p>{fault}</p>}
                  </div>
                  <Badge tone={fault ? "bad" : "good"}>{fault ? t.notWorking : t.working}</Badge>
                </section>
              );
            })
          }
        </Loaded>
      </Panel>
    </>
  );
}

function Gauge({ label, value, max }: { label: string; value: number; max?: number }) {
  return (
    <div>
      <dt class="muted">{label}</dt>
      <dd class="figures">
        <b>{formatNumber(value)}</b>
        {max !== undefined && <span class="muted"> / {formatNumber(max)}</span>}
        {max !== undefined && <i style={{ "--filled": `${(100 * value) / max}%` }} />}
      </dd>
    </div>
  );
}
