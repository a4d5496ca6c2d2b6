import { ChevronRight, SearchX } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ProblemSummary } from "../api/types";
import { EmptyState } from "../ui/feedback";
import { TextField } from "../ui/form";
import { t } from "./messages";
import "./list.css";

/** A search field, and those of the problems that it finds. */
export function useSearch(problems: readonly ProblemSummary[]): [field: ComponentChildren, found: ProblemSummary[]] {
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const field = (
    <TextField type="search" label={t.search} hideLabel placeholder={t.search} value={search} onChange={setSearch} />
  );
  return [field, problems.filter(({ id, title }) => `${title} ${id}`.toLowerCase().includes(wanted))];
}

interface ProblemListProps {
  problems: readonly ProblemSummary[];
  pathOf(id: string): string;
  children(problem: ProblemSummary): ComponentChildren;
}

export function ProblemList({ problems, pathOf, children }: ProblemListProps) {
  if (problems.length === 0) return <EmptyState icon={SearchX} title={t.noMatches} />;
  return (
    <ul class="item-list">
      {problems.map((problem) => (
        <li key={problem.id}>
          <a href={pathOf(problem.id)}>
            {children(problem)}
            <ChevronRight />
          </a>
        </li>
      ))}
    </ul>
  );
}

export function ProblemName({ problem, children }: { problem: ProblemSummary; children?: ComponentChildren }) {
  return (
    <span class="problem-name">
      <strong>{problem.title || problem.id}</strong>
      <code class="wide-only">{problem.id}</code>
      {children}
    </span>
  );
}
