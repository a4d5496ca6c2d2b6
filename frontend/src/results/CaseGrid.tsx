import type { Case, Group } from "../api/types";
import { formatScore } from "../i18n/format";
import { statusNames } from "../run/messages";
import { statusLooks } from "../run/status";
import { moveFocus } from "../ui/roving";
import { t } from "./messages";

interface CaseGridProps {
  cases: readonly Case[];
  groups: readonly Group[];
  /** How many cases are still to come. */
  waiting: number;
  selected?: number;
  onSelect(index: number): void;
}

/** A tile for each test, by group, lighting up as the tests finish. */
export function CaseGrid({ cases, groups, waiting, selected, onSelect }: CaseGridProps) {
  const tiles = new Map<string, number[]>(groups.map(({ name }) => [name, []]));
  for (const [index, { group = "" }] of cases.entries()) {
    if (!tiles.get(group)?.push(index)) tiles.set(group, [index]);
  }
  if (tiles.size === 0) tiles.set("", []);

  const tile = (index: number) => {
    const { name, status } = cases[index] as Case;
    const { tone, icon: Icon } = statusLooks[status];
    const label = `${t.test(name)}: ${statusNames[status]}`;
    return (
      <button
        key={index}
        type="button"
        class="tile"
        data-tone={tone}
        title={label}
        aria-label={label}
        aria-pressed={index === selected}
        tabIndex={index === (selected ?? 0) ? 0 : -1}
        onClick={() => onSelect(index)}
      >
        <Icon />
      </button>
    );
  };

  return (
    <div
      class="case-grid"
      role="toolbar"
      aria-label={t.tests}
      onKeyDown={(event) => moveFocus(event, "button")?.click()}
    >
      {[...tiles].map(([name, indexes], position) => {
        const group = groups.find((each) => each.name === name);
        return (
          <div key={name} class="case-group">
            {name && <span class={group?.parent ? "case-group-name nested" : "case-group-name"}>{name}</span>}
            <div class="tiles">
              {indexes.map(tile)}
              {position === tiles.size - 1 &&
                Array.from({ length: waiting }, (_, i) => <i key={`w${i}`} class="tile" />)}
            </div>
            {!!group?.max_score && (
              <span class="case-group-score figures" data-tone={statusLooks[group.status].tone}>
                {formatScore(group.score, group.max_score)}
              </span>
            )}
          </div>
        );
      })}
    </div>
  );
}
