/** One table as it stands on its sheet, and as the engine read it. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { address } from "../tables/cells.js";
import type { Editing } from "../tables/editing.js";
import type { Selection } from "../tables/grid.js";
import { firstSelection, ReadOnlySheet, SheetEditor } from "../tables/sheet-editor.js";
import { Sheet } from "../tables/sheet.js";
import { SheetTabs } from "../tables/sheet-tabs.js";
import { columnLabel, whyLeftOut } from "../tables/words.js";
import { isComplete, isSideways } from "./guess.js";
import { mistakesIn, type Reading } from "./reading.js";

export function Preview({ reading, index, editing }: { reading: Reading; index: number; editing: Editing }) {
  const { plan, layouts } = reading;
  const [table, mapping, read] = [plan.template.tables[index], plan.mappings[index], reading.tables[index]];
  const [view, setView] = useState("sheet");
  const [selection, select] = useState<Selection>();
  const sheets = useMemo(() => {
    const layout = layouts.tables.slice(index, index + 1).filter(({ file }) => file !== null);
    const marked = mapping && new Sheet(mapping.source.raw, layout, mistakesIn(reading, index));
    return { marked, asRead: read && Sheet.ofTable(read, table?.columns ?? [], columnLabel) };
  }, [reading]);
  // It goes to the first mistake whenever that changes, unless the user is at work in the grid.
  const first = sheets.marked && firstSelection(sheets.marked);
  useEffect(() => {
    if (!selection || !document.activeElement?.closest(".grid")) select(first);
  }, [mapping?.source.id, first && address(first.current)]);

  if (!table || !mapping || !sheets.marked || !first) {
    return <p class="panel tables-empty">{t("workbook-no-sheet-note")}</p>;
  }
  const { source } = mapping;
  const leftOut = layouts.tables[index]?.left_out ?? [];
  const wrong = sheets.marked.mistakes.length;
  const problem = !isComplete(mapping, table)
    ? t(isSideways(source, table) ? "workbook-sideways" : "workbook-incomplete")
    : wrong > 0
      ? t("workbook-wrong-cells", { count: wrong })
      : read
        ? read.rows.length === 0 && t("workbook-no-rows")
        : layouts.mistakes[0]?.message;
  const sharer = plan.template.tables.find((_, other) => other !== index && plan.mappings[other]?.source === source);
  const summary =
    read &&
    t(sharer ? "workbook-rows-shared" : "workbook-rows-read", { count: read.rows.length, table: sharer?.label ?? "" });
  const tabs = [
    { id: "sheet", label: t("workbook-your-sheet"), wrong },
    ...(sheets.asRead ? [{ id: "read", label: t("workbook-as-read") }] : []),
  ];
  const asRead = view === "read" ? sheets.asRead : undefined;

  return (
    <div class="workbook-preview">
      <p class={problem ? "error" : "workbook-good"} role="status">
        {problem || summary}
      </p>
      <div class="tables">
        <SheetTabs tabs={tabs} current={asRead ? "read" : "sheet"} label={table.label} onChoose={setView}>
          {asRead ? (
            <ReadOnlySheet sheet={asRead} name={table.label} status={t("workbook-as-read-note")} />
          ) : (
            <SheetEditor
              key={source.id}
              id={{ file: source.path, sheet: source.raw.name }}
              name={source.label}
              sheet={sheets.marked}
              readOnly={source.file.read_only}
              editing={editing}
              selection={selection ?? first}
              onSelect={select}
            />
          )}
        </SheetTabs>
        {leftOut.length > 0 && (
          <details class="tables-notes">
            <summary>
              {t("workbook-left-out", { rows: countOf(leftOut, "row"), columns: countOf(leftOut, "column") })}
            </summary>
            <ul>
              {leftOut.map(({ kind, at, text, why }) => (
                <li key={at}>{t(`workbook-left-out-${kind}`, { at, text: text || "—", why: whyLeftOut(why) })}</li>
              ))}
            </ul>
          </details>
        )}
      </div>
    </div>
  );
}

const countOf = (parts: { kind: string }[], kind: string) => parts.filter((part) => part.kind === kind).length;
