/** One sheet of a file: its grid, its tools, and what there is to say of the current cell. */

import { useState } from "preact/hooks";
import type { Refusal } from "turnwright";
import { t } from "../i18n.js";
import { address, type At } from "./cells.js";
import type { Editing, SheetId } from "./editing.js";
import { Grid, selecting, type Selection } from "./grid.js";
import type { Sheet } from "./sheet.js";
import { columnLabel, expectation, refusalText, whyLeftOut } from "./words.js";

interface Props {
  id: SheetId;
  name: string;
  sheet: Sheet;
  readOnly: Refusal | null;
  editing: Editing;
  selection: Selection;
  onSelect(selection: Selection): void;
}

/** Where to start on a sheet. */
export const firstSelection = (sheet: Sheet) => selecting(sheet.mistakes[0] ?? sheet.start);

export function SheetEditor({ id, name, sheet, readOnly, editing, selection, onSelect }: Props) {
  const { current } = selection;
  const [cell, mistake, notice] = [sheet.cell(current), sheet.mistake(current), editing.notice.value];
  const start = sheet.cell({ row: current.row, column: 1 }).text;
  const isLeftOut = /^##( |$)/.test(start);

  const toggleRow = () => {
    editing.edit(id, [[current.row, 1, isLeftOut ? start.slice(3) : `## ${start}`.trim()]]);
    onSelect(selecting(current, true));
  };
  const showNextMistake = () => {
    const isLater = ({ row, column }: At) => row > current.row || (row === current.row && column > current.column);
    onSelect(selecting(sheet.mistakes.find(isLater) ?? sheet.mistakes[0] ?? current, true));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    // While a cell is being typed in, its field has an undo of its own.
    const isTyping = (event.target as HTMLElement).matches('.grid-field:not([data-mode="select"])');
    if (isTyping || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    event.stopPropagation();
    editing.go(key === "y" || event.shiftKey ? "redo" : "undo");
  };
  const onLocked = () =>
    editing.refuse(() => refusalText(readOnly ?? { reason: "formula", cell: { sheet: id.sheet, ...current } }));

  const note = mistake && (
    <>
      <strong>{expectation(sheet, current)}</strong>
      <span lang="en">{[mistake.message, mistake.help].filter(Boolean).join("; ")}</span>
      {!readOnly && sheet.role(current) !== "header" && (
        <button type="button" class="grid-link" tabIndex={-1} onClick={toggleRow}>
          {t("tables-leave-out-row")}
        </button>
      )}
    </>
  );
  return (
    <div class="sheet" onKeyDown={onKeyDown}>
      <div class="sheet-tools">
        <span class="sheet-address">{address(current)}</span>
        <span class="sheet-content">
          {cell.formula === null ? cell.kind !== "date" && cell.text : `=${cell.formula}`}
        </span>
        {sheet.mistakes.length > 0 && (
          <button type="button" class="button sheet-wrong" onClick={showNextMistake}>
            {t("tables-wrong-cells", { count: sheet.mistakes.length })}
          </button>
        )}
        {!readOnly && (
          <span class="sheet-buttons">
            <button type="button" class="button" onClick={() => onSelect(selecting(sheet.newRow, true))}>
              {t("tables-add-row")}
            </button>
            <button type="button" class="button" disabled={sheet.row(current.row).size === 0} onClick={toggleRow}>
              {t(isLeftOut ? "tables-read-row" : "tables-leave-out-row")}
            </button>
            {(["undo", "redo"] as const).map((way) => (
              <button
                key={way}
                type="button"
                class="button"
                disabled={!editing.can(way)}
                onClick={() => editing.go(way)}
              >
                {t(`tables-${way}`)}
              </button>
            ))}
          </span>
        )}
      </div>
      <Grid
        {...{ sheet, name, selection, onSelect, onLocked, note }}
        pending={editing.pending(id)}
        onEdit={readOnly ? undefined : (cells) => editing.edit(id, cells)}
      />
      <p class="sheet-status" role="status" data-tone={notice && (notice.isError ? "error" : "notice")}>
        {notice?.text() ?? (readOnly ? refusalText(readOnly) : describe(sheet, current))}
        {notice && (
          <button type="button" class="grid-link" onClick={() => (editing.notice.value = undefined)}>
            {t("tables-dismiss")}
          </button>
        )}
      </p>
    </div>
  );
}

/** A table as the engine has it, which can't be edited. */
export function ReadOnlySheet({ sheet, name, status }: { sheet: Sheet; name: string; status: string }) {
  const [selection, onSelect] = useState(selecting(sheet.start));
  return (
    <div class="sheet">
      <Grid {...{ sheet, name, selection, onSelect }} />
      <p class="sheet-status">{status}</p>
    </div>
  );
}

function describe(sheet: Sheet, at: At): string {
  const [declared, why, role] = [sheet.declared(at.column), sheet.whyLeftOut(at), sheet.role(at)];
  if (role === "unknown") return t(sheet.mistakes.length > 0 ? "tables-not-found" : "tables-not-used");
  if (why) return t("tables-left-out", { why: whyLeftOut(why) });
  if (!declared) return t("tables-keys");
  const column = columnLabel(declared);
  return declared.default === null
    ? t("tables-read-as", { column })
    : t("tables-read-as-with-default", { column, value: declared.default });
}
