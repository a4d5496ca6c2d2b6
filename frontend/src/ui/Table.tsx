import type { ComponentChildren } from "preact";
import { common } from "./messages";
import "./table.css";

export interface Column<Row> {
  title: ComponentChildren;
  /** For the heading and every cell. */
  class?: string;
  cell(row: Row): ComponentChildren;
}

interface TableProps<Row> {
  label: string;
  rows: readonly Row[];
  keyOf(row: Row): string;
  /** The first names the row. */
  columns: readonly Column<NoInfer<Row>>[];
  /** A last column of buttons, whose heading only a screen reader needs. */
  actions?(row: Row): ComponentChildren;
}

/** A table that scrolls sideways by itself, by keyboard too. */
export function Table<Row>({ label, rows, keyOf, columns, actions }: TableProps<Row>) {
  const title = <span class="visually-hidden">{common.actions}</span>;
  const all = actions ? [...columns, { title, class: "figures", cell: actions }] : columns;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
    <div class="table-scroller" tabIndex={0}>
      <table class="table" aria-label={label}>
        <thead>
          <tr>
            {all.map((column, index) => (
              <th key={index} class={column.class}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {all.map((column, index) =>
                index === 0 ? (
                  <th key={index} scope="row" class={column.class}>
                    {column.cell(row)}
                  </th>
                ) : (
                  <td key={index} class={column.class}>
                    {column.cell(row)}
                  </td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
