import {
  Ban,
  Check,
  CircleDotDashed,
  Clock,
  Laptop,
  type LucideIcon,
  MemoryStick,
  Minus,
  Server,
  TriangleAlert,
  X,
} from "lucide-preact";
import type { Status } from "../api/types";
import { formatDuration, formatMemory } from "../i18n/format";
import { Badge, Spinner, type Tone } from "../ui/feedback";
import { statusNames, t } from "./messages";
import type { Run } from "./run";
import "./status.css";

/** Each status has an icon as well as a colour, for those who cannot tell the colours apart. */
export const statusLooks: Record<Status, { tone: Tone; icon: LucideIcon }> = {
  OK: { tone: "good", icon: Check },
  AC: { tone: "good", icon: Check },
  PARTIAL: { tone: "warn", icon: CircleDotDashed },
  WA: { tone: "bad", icon: X },
  TLE: { tone: "warn", icon: Clock },
  MLE: { tone: "warn", icon: MemoryStick },
  OLE: { tone: "warn", icon: TriangleAlert },
  RE: { tone: "bad", icon: TriangleAlert },
  CE: { tone: "bad", icon: TriangleAlert },
  SANDBOX_VIOLATION: { tone: "bad", icon: Ban },
  CANCELLED: { tone: "neutral", icon: Minus },
  SKIPPED: { tone: "neutral", icon: Minus },
  SE: { tone: "neutral", icon: TriangleAlert },
};

export function StatusBadge({ status }: { status: Status }) {
  const { tone, icon: Icon } = statusLooks[status];
  return (
    <Badge tone={tone}>
      <Icon />
      {statusNames[status]}
    </Badge>
  );
}

export function Usage({ of }: { of: { time_ms: number; memory_kb: number } }) {
  if (!of.time_ms && !of.memory_kb) return null;
  return (
    <span class="usage figures">
      <span title={t.time}>
        <Clock />
        {formatDuration(of.time_ms)}
      </span>
      <span title={t.memory}>
        <MemoryStick />
        {formatMemory(of.memory_kb)}
      </span>
    </span>
  );
}

/** Says where a run is happening, if there was a choice. */
export function Whereabouts({ run }: { run: Run }) {
  const place = run.place.value;
  if (place !== "browser" && place !== "server") return null;
  const Icon = place === "browser" ? Laptop : Server;
  return (
    <span class="usage whereabouts" title={t[`${place}Hint`]}>
      <Icon />
      <span>{t[place]}</span>
    </span>
  );
}

export function Activity({ run }: { run: Run }) {
  const queued = run.phase.value === "pending" && run.position.value > 0;
  const phase = queued ? t.queued(run.position.value) : t[run.place.value === "loading" ? "loading" : run.phase.value];
  return (
    <span class="activity">
      <Spinner />
      {run.interrupted ? t.reconnecting : run.noWorker.value ? t.noWorker : phase}
    </span>
  );
}
